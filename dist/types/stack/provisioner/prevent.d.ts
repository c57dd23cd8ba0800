import type { Others } from "../../isolation/others.js";
import type { Refusal } from "../../isolation/rule.js";
import type { RunContext } from "../context.js";
import type { Plan } from "../provider.js";
import type { ResolvedCommand } from "./commands.js";
export interface Verdict {
    refusals: Refusal[];
    separation: Plan["separation"];
    /** Something is shared that the manifest's isolationChecks accept. */
    shares: boolean;
}
/** Compares what the commands would do with all that the run does not own. */
export declare function judgeCommands(context: RunContext, commands: ResolvedCommand[], others: Others): Promise<Verdict>;
