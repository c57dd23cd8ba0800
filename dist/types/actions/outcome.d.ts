import type { ActionResult, Status } from "../result/schema.js";
import type { ActiveCall } from "./call.js";
import type { Unmet } from "./expect/unmet.js";
import type { Reply } from "./reply.js";
/** The result of one call. Its texts may hold secrets, but never a truncated one, which redaction would miss. */
export interface Outcome {
    status: Status;
    reason?: string;
    expected?: string;
    actual?: string;
    reply?: Reply;
    service?: string;
    /** The keys of what did not hold, or the kind of error. */
    unmet: string[];
    /** Making the same call again cannot help. */
    final?: boolean;
}
/** The part of an action's result that depends on how it went. */
export type Verdict = Omit<ActionResult, "name" | "durationMs">;
export declare function judged(reply: Reply, unmet: Unmet[], { service }: ActiveCall): Outcome;
export declare function outcomeOfError(error: unknown, { service }: ActiveCall): Outcome;
/** The start of a body, or what tells why a command failed. Redacted. */
export declare function excerptOf(reply: Reply): string;
