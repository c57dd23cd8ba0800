import { type Others } from "../../isolation/others.js";
import { type Overlap } from "../../isolation/overlap.js";
import type { RunContext } from "../context.js";
import type { ResolvedCommand } from "./commands.js";
export interface Aftermath {
    project: string | undefined;
    overlaps: Overlap[];
}
export interface Launch {
    before: Others;
    commands: ResolvedCommand[];
    reported?: string;
    /** What the provisioner printed. */
    output?: string;
}
/** Looks at the engine after a launch command: records what the run provably made, and finds what it shares. */
export declare function surveyAftermath(context: RunContext, { before, commands, reported, output }: Launch): Promise<Aftermath>;
