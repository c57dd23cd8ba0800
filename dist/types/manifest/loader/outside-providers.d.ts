import type { ProviderDeclaration } from "../../providers/declaration.js";
import { type Findings } from "./findings.js";
import type { Schema } from "./shape.js";
/** The manifest's schema, with a key under `launch` for each outside provider. `applyOutsideSchemas` checks those. */
export declare function schemaWith(given?: readonly ProviderDeclaration[]): Schema;
/** Puts what each schema gives back in its key's place, or null where it objects. */
export declare function applyOutsideSchemas(manifest: unknown, findings: Findings, given?: readonly ProviderDeclaration[]): void;
