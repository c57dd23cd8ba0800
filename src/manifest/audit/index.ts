import { CALL_KINDS } from "../../actions/kinds/declarations.js";
import type { ProviderDeclaration } from "../../providers/declaration.js";
import type { Findings } from "../loader/findings.js";
import { callsOf } from "../uses.js";
import { auditCalls } from "./calls.js";
import { auditExpectations } from "./expectations.js";
import { auditLaunch } from "./launch.js";
import { auditNames } from "./names.js";
import { auditPlaceholders } from "./placeholders.js";
import { auditReferences } from "./references.js";
import { auditReset } from "./reset.js";
import { auditTargets } from "./targets.js";

const PASSES = [
  auditLaunch,
  auditNames,
  auditCalls,
  auditExpectations,
  auditPlaceholders,
  auditReferences,
  auditReset,
  auditTargets,
];

/**
 * Finds what a schema cannot: keys that contradict each other, and names that are used but not declared or the reverse.
 * The manifest may be malformed, with null wherever it was wrong, so every pass reads it through `select`.
 */
export function audit(manifest: unknown, findings: Findings, providers?: readonly ProviderDeclaration[]): void {
  for (const pass of PASSES) pass(manifest, findings, providers);
  for (const kind of CALL_KINDS) kind.auditManifest?.(manifest, callsOf(manifest), findings);
}
