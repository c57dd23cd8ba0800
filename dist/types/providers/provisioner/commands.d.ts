import type { RunContext, ShellCommand } from "../../context.js";
import { type ManifestPath } from "../../errors.js";
import type { ComposeModel } from "../../isolation/model.js";
import { type Invocation } from "../../platforms/docker/engine/compose-args.js";
import type { PhaseName } from "../../result/schema.js";
export interface Source extends ShellCommand {
    at: ManifestPath;
    optional?: boolean;
}
/** A plain Compose command of the manifest, with the model that it acts on. */
export interface ResolvedCommand {
    at: ManifestPath;
    invocation: Invocation;
    model: ComposeModel;
    /** For one that starts services, what the same files give outside a run. */
    written?: ComposeModel;
}
/** The host commands of a phase, in the order in which they run. */
export declare function sourcesOf({ loaded }: RunContext, phase: PhaseName): Source[];
/**
 * Has Compose resolve each plain command with that command's own flags, folder and variables. One that cannot be
 * resolved yet, since an earlier command may write its files, is left out; so is any when `lenient`.
 */
export declare function resolveCommands(context: RunContext, sources: Source[], lenient: boolean): Promise<ResolvedCommand[]>;
