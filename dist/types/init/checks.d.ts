import type { Action } from "../manifest/schema/actions.js";
import type { Discovered } from "../providers/provider.js";
import type { ReadStack } from "./stack.js";
/** A service's first test, or why it has none. */
export interface Judged {
    service: string;
    comment: string;
    action?: Action;
    /** It belongs in `await_ready.jobs`. */
    job?: boolean;
    /** Another service waits for it to exit. */
    awaited?: boolean;
}
/** For each service, the most telling check that its compose file gives grounds to expect to pass. */
export declare function judgeServices({ model, written }: ReadStack): Judged[];
/** The same for a stack that a provider found. */
export declare function judgeDiscovered({ services }: Discovered): Judged[];
/** For a stack in which no service could be judged, since a manifest needs one action. */
export declare const NONE_FAILED: Action;
