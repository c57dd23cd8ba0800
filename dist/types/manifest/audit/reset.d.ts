import type { ProviderDeclaration } from "../../providers/declaration.js";
import { type ManifestAndProviders } from "../../providers/declarations.js";
import { type Findings } from "../loader/findings.js";
export declare function auditReset(manifest: unknown, findings: Findings, providers?: readonly ProviderDeclaration[]): void;
/** Why this manifest's stack cannot be reset, with the way out. */
export declare function resetObstacle(loaded: ManifestAndProviders): string | undefined;
