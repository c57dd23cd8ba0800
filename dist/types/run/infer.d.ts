import { type LoadOptions } from "../manifest/load.js";
import type { LoadedManifest } from "../manifest/loaded.js";
/** The manifest that `given` names or, where there is none, one that launches the folder's compose files. */
export declare function loadOrInfer(given: string | undefined, options?: LoadOptions): LoadedManifest;
/** A manifest that launches the compose files which Compose finds from this folder, and has no tests. */
export declare function inferManifest(folder: string): LoadedManifest;
