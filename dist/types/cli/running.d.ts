import type { LoadedManifest } from "../manifest/loaded.js";
import type { RunResult } from "../result/schema.js";
import type { FinishedRun } from "../run/finish.js";
import type { AttemptOptions } from "../run/options.js";
import { type RunFlags } from "./command.js";
/** Calls `use` with the options that the flags ask for, showing progress and turning signals into an interrupt. */
export declare function running<T>(flags: RunFlags, use: (options: AttemptOptions) => Promise<T>): Promise<T>;
/** Writes --output and prints the run. The report goes to stderr when JSON or a command's own output has stdout. */
export declare function present({ result, folder }: FinishedRun, flags: RunFlags, loaded?: LoadedManifest): void;
export declare function reportStream({ json, command }: RunFlags): NodeJS.WriteStream;
export declare function writeOutput(file: string | undefined, result: RunResult, inputs?: string[]): void;
export declare function shownPath(path: string): string;
