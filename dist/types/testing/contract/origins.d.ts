import { type EchoOrigin } from "./echo-origin.js";
import type { Suite } from "./suite.js";
/** The world beyond a sample stack: origins on the test host, and nothing else. */
export interface Origins {
    /** The test host, as a container reaches it. */
    address: string;
    /** Ties names to the test host, so that no name ever goes to a real resolver, even under a broken provider. */
    pin(...names: string[]): string[];
    allowed: EchoOrigin;
    denied: EchoOrigin;
    /** Stands for a port of the live stack. */
    live: EchoOrigin;
}
export declare function startOrigins(suite: Suite): Promise<Origins>;
/** A sh command that fetches the URL and prints the body. Without a route it prints nothing, or waits in vain. */
export declare function wget(url: string, { direct, flags, seconds }?: {
    direct?: boolean | undefined;
    flags?: string | undefined;
    seconds?: number | undefined;
}): string;
