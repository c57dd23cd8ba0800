import { type Target } from "../manifest/target.js";
import type { RunContext } from "../stack/context.js";
import type { Reach } from "./caller.js";
export interface Reaching {
    readonly context: RunContext;
    readonly reach: Reach;
}
/** Where a target is. */
export interface Destination {
    url: URL;
    /** The service of the test stack that listens there. */
    service?: string;
    /** It was addressed as part of the live stack. */
    live?: boolean;
}
/** Parses a target whose placeholders are filled. */
export declare function readTarget(rendered: string): Target;
/** With `live`, a bare name is a service of the live stack, and any address may be the live stack's. */
export declare function resolveTarget(from: Reaching, target: Target, live?: boolean): Promise<Destination>;
/** The base URL of a target or service, without a slash at its end. */
export declare function serviceUrl(from: Reaching, name: string, containerPort?: number): string;
/** A live address on this machine where nothing listens, with no live project either, is a live stack that is not here. */
export declare function throwIfNoLiveStack({ context, reach }: Reaching, url?: URL): Promise<void>;
export declare function httpUrl({ host, port }: {
    host: string;
    port: number;
}): string;
