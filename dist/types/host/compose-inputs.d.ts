import type { Setting } from "../secrets/likely.js";
import { type Variables } from "./env-file.js";
/** Where a compose file, or the model that Compose made of it, has or points to secrets. Paths are absolute. */
export interface ComposeInputs {
    services: string[];
    settings: Setting[];
    envFiles: string[];
    secretFiles: Setting[];
    /** The values of secrets that come from a variable. */
    secrets: Setting[];
    composeFiles: string[];
}
/**
 * Reads the file as written: a step may print a secret before Compose is asked, and Compose quotes what it cannot read.
 * A broken file is Compose's to report.
 */
export declare function readComposeFile(path: string, env: Variables): ComposeInputs;
export declare function composeInputs(document: unknown, folder: string, env: Variables): ComposeInputs;
/** A map, or a list of `NAME=value`. */
export declare function settingsOf(written: unknown): Setting[];
