import type { Position } from "./loaded.js";
export interface Diagnostic {
    severity?: "error" | "warning";
    /** Lines after the first are shown below the quoted source. */
    message: string;
    position?: Position;
    /** The text of the position's file, or its lines. */
    source?: string | readonly string[];
    /** The way out. */
    help?: string;
}
/** Shows a message as a compiler would: what is wrong, the place, the line as written, and the way out. */
export declare function formatDiagnostic({ severity, message, position, source, help }: Diagnostic): string;
