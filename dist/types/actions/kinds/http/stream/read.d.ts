import type { ActiveCall } from "../../../call.js";
import type { Deadline } from "../../../deadline.js";
import { type Reply } from "../../../reply.js";
import type { HttpInvoke } from "../declaration.js";
import type { Operation } from "../graphql.js";
import type { Incoming } from "../response.js";
import type { Format } from "./format.js";
interface Opened {
    incoming: Incoming;
    format: Format;
    operation: Operation | undefined;
    /** It is a success, which has to hold a GraphQL reply. */
    mustReply: boolean;
    startedAt: number;
    deadline: Deadline;
}
/** Reads a body until `expect` holds, or to its end where that could change the verdict. */
export declare function read(opened: Opened, invoke: HttpInvoke, active: ActiveCall): Promise<Reply>;
export {};
