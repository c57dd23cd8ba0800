import type { Findings } from "../loader/findings.js";
/** Every `{{step.field}}` must name a call that has run by then. */
export declare function auditReferences(manifest: unknown, findings: Findings): void;
export declare function callNames(manifest: unknown): Set<string>;
