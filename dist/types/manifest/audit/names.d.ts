import type { Findings } from "../loader/findings.js";
/** Names that must be unique, and paths that must stay in the run's folder. */
export declare function auditNames(manifest: unknown, findings: Findings): void;
