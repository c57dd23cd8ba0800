import { type Findings } from "../loader/findings.js";
/** An `expect` that could never hold, or that would check nothing. */
export declare function auditExpectations(manifest: unknown, findings: Findings): void;
