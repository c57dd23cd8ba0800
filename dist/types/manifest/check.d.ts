import { UsageError } from "../errors.js";
import { type Assembler } from "./examine.js";
import type { LoadedManifest, Problem, ProviderOptions, Sources } from "./loaded.js";
export declare class NoManifestError extends UsageError {
    readonly folder?: string | undefined;
    /** `folder` is where the search began, unless there is no such folder. */
    constructor(message: string, folder?: string | undefined);
}
export interface LoadOptions extends ProviderOptions {
    src?: string;
    cwd?: string;
}
/** The outcome of reading one manifest. Each problem's `file` is relative to `cwd`. */
export interface Checked {
    valid: boolean;
    errors: Problem[];
    warnings: Problem[];
    /** The texts that the problems point into, by their `file`. */
    source?: Sources;
    loaded?: LoadedManifest;
}
/** The manifest that MANIFEST names: a file, a repo folder, or the default searched upward from `cwd`. */
export declare function findManifest(given?: string, cwd?: string): string;
/** The default manifests that a repo folder, or its `.testenv`, has. */
export declare function manifestsIn(folder: string): string[];
type AssemblerAt = (src: string) => Assembler;
/** A manifest that is missing or invalid is an outcome and not an exception. */
export declare function checkGiven(given: string | undefined, options: LoadOptions, assemblerAt: AssemblerAt): Checked;
export declare function checkFile(file: string, { src: given, cwd, providers }: LoadOptions, assemblerAt: AssemblerAt): Checked;
export declare function checkText(text: string, { file, src, providers }: ProviderOptions & {
    file: string;
    src: string;
}, assemble: Assembler): Checked;
/** The folder that holds the `.testenv` that the file is in, else the file's own. */
export declare function srcOf(file: string): string;
export {};
