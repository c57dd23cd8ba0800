import { UsageError } from "../errors.js";
import type { LoadedManifest, Problem, ProviderOptions } from "./loaded.js";
import type { Manifest } from "./schema/manifest.js";
import { ManifestError } from "./validate.js";
export { ManifestError };
export declare class NoManifestError extends UsageError {
    readonly folder?: string | undefined;
    /** `folder` is where the search began, unless there is no such folder. */
    constructor(message: string, folder?: string | undefined);
}
export interface LoadOptions extends ProviderOptions {
    src?: string;
    cwd?: string;
}
interface Origin extends ProviderOptions {
    file: string;
    src: string;
}
/** The outcome of reading one manifest. Each problem's `file` is relative to `cwd`. */
export interface Checked {
    valid: boolean;
    errors: Problem[];
    warnings: Problem[];
    /** The text that the problems point into. */
    source?: string;
    loaded?: LoadedManifest;
}
/** The manifest that MANIFEST names: a file, a repo folder, or the default searched upward from `cwd`. */
export declare function findManifest(given?: string, cwd?: string): string;
/** The default manifests that a repo folder, or its `.testenv`, has. */
export declare function manifestsIn(folder: string): string[];
export declare function loadManifest(given?: string, options?: LoadOptions): LoadedManifest;
/** As `loadManifest`, but a manifest that is missing or invalid is an outcome and not an exception. */
export declare function checkManifest(given?: string, options?: LoadOptions): Checked;
/** For text that is not in that file, such as the base commit's manifest. */
export declare function parseManifest(text: string, where: Origin): LoadedManifest;
/** A manifest that is in no file. */
export declare function manifestFromObject(manifest: Manifest, src: string, { providers }?: ProviderOptions): LoadedManifest;
