import { equal, match, ok } from "node:assert/strict";
import type { Egress, Hardening } from "../../manifest/schema/launch.js";
import type { Sample } from "./sample.js";
import { describe, loadSample, Specimen } from "./specimen.js";
import type { Trial } from "./trial.js";

/** The row for a capability that the provider does not declare. */
export function refusesWithout(trial: Trial, asked: { egress: Egress } | { hardening: Hardening }): Promise<void> {
  const [capability = ""] = Object.keys(asked);
  return trial.row(`a manifest that asks for ${capability} is refused before anything starts`, async () => {
    const sample: Sample = { services: { web: { script: "serve", serves: true } } };
    const loaded = loadSample(trial, sample);
    // Added after loading: validation goes by the form of `launch`, and this row is about the provider.
    Object.assign(loaded.manifest.phases.launch ?? {}, asked);
    const { problem, context } = await Specimen.attempt(trial, sample, loaded);
    ok(problem?.phase === "setup" && problem.status === "fail", describe(problem));
    match(problem.error ?? "", new RegExp(capability));
    equal(context.ledger.record.layout, undefined);
  });
}
