import type { ActiveCall, Call } from "../call.js";
import type { Reply } from "../reply.js";
import { type Unmet } from "./unmet.js";
/** The texts that a call's output is searched for as it comes. */
export declare function needlesOf({ expect, also }: Call): string[];
/** Loads the JSON Schema library, if this call is the first to need it. `judge` cannot wait for it. */
export declare function prepareJudge({ expect, also }: Call): Promise<void> | undefined;
/** Every expectation that the reply does not meet. One about how the call ended comes first. */
export declare function judge(reply: Reply, { call, caller, values, timeoutMs }: ActiveCall): Unmet[];
