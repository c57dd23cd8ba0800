import type { Status } from "../result/schema.js";
import type { Exchange } from "./call.js";
import type { Unmet } from "./expect/unmet.js";
import type { Reply } from "./reply.js";
/** How one call went. Its texts may still hold secrets, but never part of one. */
export interface Outcome {
    status: Status;
    reason?: string;
    expected?: string;
    actual?: string;
    reply?: Reply;
    service?: string;
    /** The keys of what did not hold, or the kind of mishap. */
    unmet: string[];
    /** Making the same call again cannot help. */
    final?: boolean;
}
export declare function judged(reply: Reply, unmet: Unmet[], { service }: Exchange): Outcome;
export declare function mishap(error: unknown, { service }: Exchange): Outcome;
/** The start of a body or the end of a command's output, redacted. */
export declare function excerptOf(reply: Reply): string;
