import type { Checked } from "../../manifest/load.js";
import type { Manifest } from "../../manifest/schema/manifest.js";
import { type Diagnosis } from "./diagnosis.js";
export declare function describeManifest({ loaded, errors, warnings }: Checked, given: string | undefined): Diagnosis;
export declare function checkSecrets(manifest: Manifest | undefined, profile: string): Diagnosis;
