import type { ManifestPath } from "../walk.js";
export type ProblemCode = "missing" | "unreadable" | "syntax" | "limit" | "unknown_key" | "missing_key" | "invalid_type" | "invalid_value" | "duplicate" | "conflict" | "undeclared" | "unused" | "suspicious";
export interface Finding {
    code: ProblemCode;
    at: ManifestPath;
    message: string;
    /** In the text, where `at` alone would point elsewhere. */
    offset?: number;
}
/** What the passes over one manifest have found so far. */
export declare class Findings {
    readonly errors: Finding[];
    readonly warnings: Finding[];
    /** Leads from the assembled manifest back to where the user wrote it. */
    asWritten: (finding: Finding) => Finding;
    private readonly seen;
    error(code: ProblemCode, at: ManifestPath, message: string, offset?: number): void;
    warn(code: ProblemCode, at: ManifestPath, message: string, offset?: number): void;
    /** A mistake is reported once, however many aliases or rows repeat it. */
    private ifNew;
}
/** `a`, `a or b`, `a, b or c`. */
export declare function listed(words: readonly string[], last?: string): string;
