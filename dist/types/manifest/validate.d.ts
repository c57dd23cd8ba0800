import { UsageError } from "../errors.js";
import { formatValidationErrors } from "./diagnostic.js";
import { type Validation } from "./examine.js";
import type { Problem, ProviderOptions, Sources } from "./loaded.js";
import { type GateSettings, type Manifest } from "./schema/manifest.js";
export { formatValidationErrors, type Validation };
export interface ValidateOptions extends ProviderOptions {
    /** Where the paths of `include`, `each` and `schema` start. Default: the current folder. */
    src?: string;
}
/** Its message shows every problem in its place, like a compiler. */
export declare class ManifestError extends UsageError {
    readonly errors: Problem[];
    readonly name: string;
    constructor(errors: Problem[], source?: string | Sources);
}
/** Checks a parsed manifest, or YAML text. No manifest makes it throw, and it finds every problem at once. */
export declare function validateManifest(raw: unknown, { src, providers }?: ValidateOptions): Validation;
/** The manifest, or a `ManifestError`. */
export declare function assertManifest(raw: unknown, options?: ValidateOptions): Manifest;
/** The `gate` block alone, which needs none of the manifest's other files. Throws when it cannot be read. */
export declare function gateSettingsIn(text: string): GateSettings | undefined;
