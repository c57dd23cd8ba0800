import { resolve } from "node:path";
import { build } from "esbuild";
import { resultOf, seeded } from "./results.mjs";

const TESTS = 200;
const FLAKY = 10;
const BROKEN = 2;
const HISTORY = 100;
/** Main moves on, so that no one lucky baseline decides the outcome. */
const PULL_REQUESTS_PER_MERGE = 10;

const NAMES = Array.from({ length: TESTS }, (_, index) => `test ${index}`);
const isBroken = (index) => index >= FLAKY && index < FLAKY + BROKEN;
const failureRate = (index) => (index < FLAKY ? 0.01 + (0.19 * index) / (FLAKY - 1) : isBroken(index) ? 1 : 0);

/** The share of clean pull requests, and of real regressions, that each policy blocks. Only the stack is simulated. */
export async function simulate({ pullRequests, seed }) {
  const gate = await loadGate();
  const random = seeded(seed);
  let commit = 0;
  let stacks = 0;

  // A regression in a flaky test fails just as its flakes do. In a broken test it fails in a new way: it could not be seen otherwise.
  const runTest = (index, regressed) => {
    const fails = index === regressed || random() < failureRate(index);
    const signature = fails ? (index === regressed && isBroken(index) ? "worse" : "usual") : undefined;
    return { name: NAMES[index], status: fails ? "fail" : "pass", durationMs: 10, definition: "same", signature };
  };
  const run = (policy, { regressed, quarantine } = {}) => {
    const all = [...NAMES.keys()].filter((index) => !(quarantine && isBroken(index)));
    const attempt = (indexes) => {
      stacks += 1;
      return resultOf(
        commit,
        indexes.map((index) => runTest(index, regressed)),
      );
    };
    return gate.retryAsDue(attempt(all), policy, async (names) => attempt(names.map((name) => NAMES.indexOf(name))));
  };

  let baseData = { baseline: undefined, history: new Map(), settings: gate.settingsFrom() };
  const merge = async () => {
    commit += 1;
    const result = await run(gate.gateRetries(baseData, { isBaseRun: true }));
    const stored = [{ ...result, history: gate.carriedHistory(baseData.history, result) }];
    const baseline = gate.chooseBaseline(stored, [result.commit]);
    baseData = { ...baseData, baseline, history: gate.historyOf(stored) };
  };
  const plain = (retries, quarantine) => async (regressed) =>
    (await run(gate.plainRetries(retries), { regressed, quarantine })).verdict !== "pass";
  const policies = Object.entries({
    "testenv gate": async (regressed) =>
      gate.decide(await run(gate.gateRetries(baseData), { regressed }), baseData).decision !== "pass",
    "fail on any failure": plain(0, false),
    "retry twice": plain(2, false),
    "fail on any failure, broken tests switched off": plain(0, true),
    "retry twice, broken tests switched off": plain(2, true),
  }).map(([policy, blocks]) => ({ policy, blocks, clean: 0, regressions: 0, stacks: 0 }));

  while (commit < HISTORY) await merge();
  for (let number = 1; number <= pullRequests; number++) {
    const regressed = Math.floor(random() * TESTS);
    for (const each of policies) {
      stacks = 0;
      each.clean += Number(await each.blocks(undefined));
      each.stacks += stacks;
      each.regressions += Number(await each.blocks(regressed));
    }
    if (number % PULL_REQUESTS_PER_MERGE === 0) await merge();
  }
  return policies.map((each) => ({
    policy: each.policy,
    cleanBlocked: each.clean / pullRequests,
    regressionsBlocked: each.regressions / pullRequests,
    stacks: each.stacks / pullRequests,
  }));
}

/** The package exports the decision but not the retry loop, so this takes both from the source. */
async function loadGate() {
  const contents = ["baseline", "decide", "history", "retry", "settings"].map(
    (name) => `export * from "./${name}.ts";`,
  );
  const stdin = { contents: contents.join("\n"), resolveDir: resolve(import.meta.dirname, "../../src/gate/decision") };
  const { outputFiles } = await build({ stdin, bundle: true, write: false, platform: "node", format: "esm" });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
