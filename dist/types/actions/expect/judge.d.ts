import type { ActiveCall } from "../call.js";
import type { Reply } from "../reply.js";
import type { Unmet } from "./unmet.js";
/** Every expectation that the reply does not meet. One about how the call ended comes first. */
export declare function judge(reply: Reply, { call, caller, values, timeoutMs }: ActiveCall): Unmet[];
