import type { RunInfo } from "../../context.js";
import { type FileChange } from "../../host/file-changes.js";
import type { BuiltIn } from "../../providers/provider.js";
import { type Snapshot, type StepInput, type Update } from "./snapshot.js";
/** What these changes of files ask of the stack. */
export declare function dueFor({ place, loaded }: Pick<RunInfo, "place" | "loaded">, { sources, stepInputs }: Pick<Snapshot, "sources" | "stepInputs">, changes: FileChange[]): Promise<Update>;
export declare function joined(first: Update, second: Update): Update;
export declare function isIdle({ relaunch, rebuild, reconfigure, restart, sync }: Update): boolean;
/** Gives what a file is built into. */
export declare function holdersOf(all: StepInput[]): Promise<(file: string) => BuiltIn[]>;
