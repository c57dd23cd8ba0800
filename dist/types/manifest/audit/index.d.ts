import type { ProviderDeclaration } from "../../providers/declaration.js";
import type { Findings } from "../loader/findings.js";
/**
 * Finds what a schema cannot: keys that contradict each other, and names that are used but not declared or the reverse.
 * The manifest may be malformed, with null wherever it was wrong, so every pass reads it through `select`.
 */
export declare function audit(manifest: unknown, findings: Findings, providers?: readonly ProviderDeclaration[]): void;
