import type { Findings } from "../loader/findings.js";
export declare function auditTargets(manifest: unknown, findings: Findings): void;
