import { type LoadedManifest, type Problem } from "./problem.js";
import { ManifestError } from "./validate.js";
export { ManifestError };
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
export declare function loadManifest(given?: string, options?: {
    src?: string;
    cwd?: string;
}): LoadedManifest;
/** As `loadManifest`, but a manifest that is missing or invalid is an outcome and not an exception. */
export declare function checkManifest(given?: string, options?: {
    src?: string;
    cwd?: string;
}): Checked;
/** For text that is not in that file, such as the base commit's manifest. */
export declare function parseManifest(text: string, where: {
    file: string;
    src: string;
}): LoadedManifest;
