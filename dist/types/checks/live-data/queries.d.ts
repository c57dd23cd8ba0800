import type { CallInvoke } from "../../manifest/schema/actions.js";
import type { Finding } from "../../result/schema.js";
import type { CheckContext } from "../context.js";
/** Asks the live stack one of `live.queries`, which must count zero. */
export declare function askQuery(invoke: CallInvoke, check: CheckContext): Promise<Finding>;
