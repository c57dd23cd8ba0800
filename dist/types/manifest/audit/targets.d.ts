import type { ProviderDeclaration } from "../../providers/declaration.js";
import type { Findings } from "../loader/findings.js";
export declare function auditTargets(manifest: unknown, findings: Findings, providers?: readonly ProviderDeclaration[]): void;
