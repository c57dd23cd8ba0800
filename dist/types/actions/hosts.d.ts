import type { RunContext } from "../context.js";
import type { Target } from "../manifest/target.js";
import { type Forward } from "../platforms/routes.js";
import type { Layout } from "../providers/layout.js";
export declare function isLocalhost(hostname: string): boolean;
export declare function urlOf(target: Exclude<Target, {
    kind: "named";
}>): URL;
export declare function portOf(url: URL): number;
/** The port of the test stack that a URL means, and the host on which it really is. */
export declare function ownPort(layout: Layout | undefined, url: URL): {
    service: string;
    host: string;
} | undefined;
/** Where the copy has what the compose files publish on this URL's port of this machine, whoever holds that port. */
export declare function forwardOf(context: RunContext, url: URL): Promise<Forward | undefined>;
/** Whether a name or address, however it is spelt, is this machine or the one on which the engine publishes ports. */
export declare function isThisHost(context: RunContext, hostname: string): Promise<boolean>;
/** An address as it stands in a URL. */
export declare function bracketed(host: string): string;
