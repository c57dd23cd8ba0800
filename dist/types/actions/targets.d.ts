import type { RunContext } from "../context.js";
import { type Target } from "../manifest/target.js";
import type { Stacks } from "./caller.js";
export interface TargetContext {
    readonly context: RunContext;
    readonly stacks: Stacks;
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
export declare function resolveTarget(from: TargetContext, target: Target, live?: boolean): Promise<Destination>;
/** The base URL of a target or service, without a slash at its end. */
export declare function serviceUrl(from: TargetContext, name: string, containerPort?: number): string;
/** A live address on this machine where nothing listens, with no live project either, is a live stack that is not here. */
export declare function throwIfNoLiveStack({ context, stacks }: TargetContext, url?: URL): Promise<void>;
export declare function httpUrl({ host, port }: {
    host: string;
    port: number;
}): string;
