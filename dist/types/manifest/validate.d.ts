import { type ManifestPath, UsageError } from "../errors.js";
import type { Position, Problem, ProviderOptions } from "./loaded.js";
import { Unreadable } from "./loader/tree.js";
import type { Manifest } from "./schema/manifest.js";
export type Validation = {
    errors: Problem[];
    warnings: Problem[];
} & ({
    ok: true;
    valid: true;
    data: Manifest;
} | {
    ok: false;
    valid: false;
    data?: undefined;
});
/** Its message shows every problem in its place, like a compiler. */
export declare class ManifestError extends UsageError {
    readonly errors: Problem[];
    readonly name: string;
    constructor(errors: Problem[], source?: string);
}
/** Checks a parsed manifest, or YAML text. No manifest makes it throw, and it finds every problem at once. */
export declare function validateManifest(raw: unknown, options?: ProviderOptions): Validation;
/** The manifest, or a `ManifestError`. */
export declare function assertManifest(raw: unknown, options?: ProviderOptions): Manifest;
/** With the `source` that they were found in, each problem's line is quoted. */
export declare function formatValidationErrors(problems: readonly Problem[], { source, severity }?: {
    source?: string;
    severity?: "error" | "warning";
}): string;
export interface ValidatedText {
    validation: Validation;
    /** Without a byte-order mark, and with plain line ends. */
    text: string;
    locate(path: ManifestPath): Position;
}
/** `file` is what positions call the text. */
export declare function validateText(saved: string, file: string, options?: ProviderOptions): ValidatedText;
export declare function tooLarge(): Unreadable;
