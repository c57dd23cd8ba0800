import { posix } from "node:path";
import type { Findings } from "../loader/findings.js";
import { suggest } from "../nearest.js";
import { RESERVED_PATHS } from "../reserved.js";
import { keysAt, type Placed, select, selectTexts } from "../walk.js";

/** Names that must be unique, and paths that must stay in the run's folder. */
export function auditNames(manifest: unknown, findings: Findings): void {
  unique(selectTexts(manifest, "phases.test.actions.*.name"), "action", "the gate tells tests apart by name", findings);
  const readByName = "a later step reads its response by name";
  unique(selectTexts(manifest, "phases.test.before.*.name"), "call", readByName, findings);
  for (const { value, at } of select(manifest, "phases.test.actions.*.invoke.sequence")) {
    unique(selectTexts(value, "*.name", at), "step", readByName, findings);
  }
  auditEvidence(manifest, findings);

  const profiles = new Set(keysAt(manifest, "requires.profiles"));
  for (const { value, at } of selectTexts(manifest, "requires.secrets.*.profiles.*")) {
    if (value === "default" || profiles.has(value)) continue;
    findings.error("undeclared", at, `requires.profiles has no "${value}"${suggest(value, profiles)}`);
  }
}

function unique(names: Placed<string>[], what: string, why: string, findings: Findings): void {
  const seen = new Set<string>();
  for (const { value, at } of names) {
    if (seen.has(value)) findings.error("duplicate", at, `an earlier ${what} is also named "${value}"; ${why}`);
    seen.add(value);
  }
}

function auditEvidence(manifest: unknown, findings: Findings): void {
  const taken = new Set<string>();
  for (const { value, at } of selectTexts(manifest, "phases.test.actions.*.evidence.saveTo")) {
    const path = posix.normalize(value);
    if (/^(\/|\.\.(\/|$)|\.\/?$|\{(src|workdir|slot_data_path)\})/.test(path)) {
      findings.error("invalid_value", at, "must be a file inside the run's folder, such as evidence/order.json");
    } else if (RESERVED_PATHS.test(path) || (taken.has(path) && !path.includes("{{"))) {
      findings.error("duplicate", at, `the run already writes ${path}; choose another name`);
    }
    taken.add(path);
  }
}
