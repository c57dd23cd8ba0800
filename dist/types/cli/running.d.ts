import { type LoadedManifest } from "../manifest/problem.js";
import type { RunResult } from "../result/schema.js";
import type { FinishedRun } from "../run/finish.js";
import type { AttemptOptions } from "../run/options.js";
import { type RunFlags } from "./command.js";
/** Calls `use` with the options that the flags ask for, showing progress and turning signals into an interrupt. */
export declare function running<T>(flags: RunFlags, use: (options: AttemptOptions) => Promise<T>): Promise<T>;
/** Writes --output and prints the run: as JSON on stdout with the report on stderr, or the report alone. */
export declare function present({ result, folder }: FinishedRun, flags: RunFlags & {
    json?: boolean;
}, loaded?: LoadedManifest): void;
/** In place, not by a rename: the file may be a link, a pipe or /dev/stdout. */
export declare function writeOutput(file: string | undefined, result: RunResult): void;
export declare function shownPath(path: string): string;
