import { type LoadedManifest } from "../manifest/problem.js";
import type { Manifest } from "../manifest/schema/manifest.js";
import { type Place } from "../stack/record.js";
import type { AttemptOptions } from "./options.js";
/** Checks the options against the manifest and names the run's places. Makes nothing. */
export declare function choosePlace(loaded: LoadedManifest, options: AttemptOptions, { runsSetup }: {
    runsSetup: boolean;
}): Place;
export declare function randomName(length: number): string;
export declare function checkSlot(slot: string): string;
export declare function chooseProfile(manifest: Manifest, profile?: string): string;
/** Every declared parameter, with its value. */
export declare function chooseParams(manifest: Manifest, given?: Record<string, string>): Record<string, string>;
