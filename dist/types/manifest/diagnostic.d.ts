import type { Position, Problem, Sources } from "./loaded.js";
export interface Diagnostic {
    severity?: "error" | "warning";
    /** Lines after the first are shown below the quoted source. */
    message: string;
    position?: Position;
    /** The text of the position's file, its lines, or the files among which it is. */
    source?: string | readonly string[] | Sources;
    /** The way out. */
    help?: string;
}
/** Shows a message as a compiler would: what is wrong, the place, the line as written, and the way out. */
export declare function formatDiagnostic({ severity, message, position, source, help }: Diagnostic): string;
/** With the `source` that they were found in, each problem's line is quoted. */
export declare function formatValidationErrors(problems: readonly Problem[], { source, severity }?: {
    source?: string | Sources;
    severity?: "error" | "warning";
}): string;
