import type { ProviderDeclaration } from "../../providers/declaration.js";
import type { Findings } from "../loader/findings.js";
/** Secrets, parameters and ports: used but not declared, and declared but not used. */
export declare function auditPlaceholders(manifest: unknown, findings: Findings, providers?: readonly ProviderDeclaration[]): void;
