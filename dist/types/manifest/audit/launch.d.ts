import type { ProviderDeclaration } from "../../providers/declaration.js";
import { type Findings } from "../loader/findings.js";
export declare function auditLaunch(manifest: unknown, findings: Findings, providers?: readonly ProviderDeclaration[]): void;
/** Such as `launch.compose`. */
export declare function keysThatEnforce(capability: "egress" | "hardening", given?: readonly ProviderDeclaration[]): string;
