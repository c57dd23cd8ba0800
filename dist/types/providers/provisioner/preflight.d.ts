import type { RunContext } from "../../context.js";
import type { ForeignResources } from "../../isolation/foreign.js";
import type { Refusal } from "../../isolation/outcome.js";
import type { Plan } from "../provider.js";
import type { ResolvedCommand } from "./commands.js";
export interface Verdict {
    refusals: Refusal[];
    separation: Plan["separation"];
}
/** Compares what the commands would do with all that the run does not own. */
export declare function judgeCommands(context: RunContext, commands: ResolvedCommand[], others: ForeignResources): Promise<Verdict>;
