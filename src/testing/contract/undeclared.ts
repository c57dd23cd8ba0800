import { equal, match, ok } from "node:assert/strict";
import type { Egress, Hardening } from "../../manifest/schema/launch.js";
import type { Sample } from "./sample.js";
import { describe, loadSample, SampleRun } from "./sample-run.js";
import type { Suite } from "./suite.js";

const PLAIN: Sample = { services: { web: { script: "serve", serves: true } } };

/** The rows for a capability that the provider does not declare. */
export async function refusesWithout(
  suite: Suite,
  asked: { egress: Egress } | { hardening: Hardening },
): Promise<void> {
  const [capability = ""] = Object.keys(asked);
  await launchesPlainStack(suite);
  await suite.row(`a manifest that asks for ${capability} is refused before anything starts`, async () => {
    const loaded = loadSample(suite, PLAIN);
    // Added after loading, since validation would refuse it first.
    Object.assign(loaded.manifest.phases.launch ?? {}, asked);
    const { problem, context } = await SampleRun.attempt(suite, PLAIN, loaded);
    ok(problem?.phase === "setup" && problem.status === "fail", describe(problem));
    match(problem.error ?? "", new RegExp(capability));
    equal(context.ledger.record.layout, undefined);
  });
}

/** Keeps a scenario that asks nothing else of the provider from passing one that cannot launch at all. */
export async function launchesPlainStack(suite: Suite): Promise<void> {
  if (suite.launched) return;
  await suite.row("a stack that asks for no capability starts and answers", async () => {
    const run = await SampleRun.launch(suite, PLAIN);
    equal(await run.ask("web"), run.context.place.slot);
  });
}
