import type { LoadedManifest } from "../manifest/loaded.js";
import type { Manifest } from "../manifest/schema/manifest.js";
import { type RunPaths } from "../ownership/record.js";
import type { AttemptOptions } from "./options.js";
/** Checks the options against the manifest and names the run's places. Makes nothing. */
export declare function choosePaths(loaded: LoadedManifest, options: AttemptOptions, { runsSetup, root }: {
    runsSetup: boolean;
    root?: string;
}): RunPaths;
export declare function checkSlot(slot: string): string;
export declare function chooseProfile(manifest: Manifest, profile?: string): string;
/** Every declared parameter, with its value. */
export declare function chooseParams(manifest: Manifest, given?: Record<string, string>): Record<string, string>;
