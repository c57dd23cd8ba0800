import type { ManifestPath } from "../errors.js";
/** Something that a plan does to the stack. */
export interface Change {
    rule: string;
    service?: string;
    message: string;
    /** The user should hear of this one in every run. */
    warning?: boolean;
}
/** Something that keeps a plan from being launched. */
export interface Refusal {
    rule: string;
    service?: string;
    message: string;
    /** The way out, such as the `share:` line. */
    help: string;
    /** The entry of `share` that would allow it, if one would. */
    share?: string;
    /** The key of `binds` that would settle it, if one would. */
    bind?: string;
    at?: ManifestPath;
}
