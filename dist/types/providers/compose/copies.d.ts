import type { RunContext } from "../../context.js";
import type { PrivateBind } from "../../isolation/rule.js";
/** Makes the stand-ins. They mirror the host's tree, so a bind inside another stays inside it. */
export declare function makeCopies(context: RunContext, binds: PrivateBind[]): Promise<void>;
