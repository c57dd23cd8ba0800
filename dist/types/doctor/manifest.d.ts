import type { Checked } from "../manifest/load.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { type Diagnosis } from "./diagnosis.js";
export declare function describeManifest({ loaded, errors, warnings }: Checked, given: string | undefined): Diagnosis;
export declare function checkSecrets(loaded: LoadedManifest | undefined, profile: string): Diagnosis;
