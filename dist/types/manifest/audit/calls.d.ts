import type { ProviderDeclaration } from "../../providers/declaration.js";
import type { Findings } from "../loader/findings.js";
/** Keys of one request, command, probe or action that cannot all be meant. */
export declare function auditCalls(manifest: unknown, findings: Findings, providers?: readonly ProviderDeclaration[]): void;
