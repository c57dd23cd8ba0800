import type { GateSettings } from "../../manifest/schema/manifest.js";

export type Settings = Required<GateSettings>;

/** A manifest's `gate:` block with its defaults. */
export function settingsFrom(gate: GateSettings = {}): Settings {
  const attempts = gate.attempts ?? 3;
  return {
    attempts,
    flakyAttempts: gate.flakyAttempts ?? Math.max(5, attempts),
    removed: gate.removed ?? "warn",
    outage: gate.outage ?? "auto",
    quarantine: gate.quarantine ?? [],
    repeatBudget: gate.repeatBudget ?? 300,
    baseRun: gate.baseRun ?? true,
  };
}
