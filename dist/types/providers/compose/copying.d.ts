import type { RunContext, RunInfo } from "../../context.js";
/** Copies the paths into a folder. `cp -a` keeps owners, modes, times and links, and shares blocks where it can. */
export declare function copyInto(context: RunContext, sources: string[], folder: string, count: (files: number) => void): Promise<void>;
export declare function toolEnvironment(context: RunInfo): Record<string, string>;
