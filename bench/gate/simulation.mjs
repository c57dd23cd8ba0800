import { resolve } from "node:path";
import { build } from "esbuild";
import { resultOf, seeded } from "./results.mjs";

const TESTS = 200;
const TESTS_PER_FILE = 10;
const FLAKY = 10;
const BROKEN = 2;
const HISTORY = 100;
/** Main moves on, so that no one lucky baseline decides the outcome. */
const PULL_REQUESTS_PER_MERGE = 10;
/** The share of runs of the gate that meet an outage. Half of them last, and half end within 10 stacks. */
const OUTAGES = 0.02;
const HOOK = { file: 7, failureRate: 0.02 };
/** The share of pull requests that move a file of tests. */
const MOVES = 0.1;
/** The share of regressions that show only after the suite's first case has run. */
const ORDER_DEPENDENT = 0.1;
const STACK_MS = 5000;

const ALL = Array.from({ length: TESTS }, (_, index) => index);
const fileOf = (index) => Math.floor(index / TESTS_PER_FILE);
const isBroken = (index) => index >= FLAKY && index < FLAKY + BROKEN;
const needsOutside = (index) => index >= TESTS - 5;
const failureRate = (index) => (index < FLAKY ? 0.01 + (0.19 * index) / (FLAKY - 1) : isBroken(index) ? 1 : 0);

/** What each policy blocks, and what that costs. The decisions and the retries are the real code. */
export async function simulate({ pullRequests, seed }) {
  const gate = await loadGate();
  const random = seeded(seed);
  const pick = (count) => Math.floor(random() * count);
  let commit = 0;
  let baseData = { baseline: undefined, history: new Map(), settings: gate.settingsFrom() };

  const investigate = async (world, change, { onBaseBranch, followsOtherWork }) => {
    const data = { ...baseData, diffSince: () => diffOf(gate, change) };
    let base;
    const runner = {
      change: async (rerun) => world.run(change, rerun),
      async base(result, rerun) {
        base = base ? gate.mergeAttempt(base, world.run({}, rerun), rerun) : world.run({}, rerun);
        return { ...result, baseRun: { ...base, commit: data.baseline?.commit, followsOtherWork } };
      },
      canRunBase: () => data.baseline !== undefined,
      hasRerun: () => true,
      nowMs: () => world.stacks * STACK_MS,
    };
    const result = await gate.investigate(world.run(change), data, runner, { onBaseBranch });
    return { result, data: { ...data, baseline: gate.withBaseRun(data.baseline, result.baseRun) } };
  };
  const merge = async () => {
    const { result } = await investigate(newWorld(++commit, random), {}, { onBaseBranch: true });
    const stored = [{ ...result, history: gate.carriedHistory(baseData.history, result) }];
    baseData = { ...baseData, baseline: gate.chooseBaseline(stored, [result.commit]), history: gate.historyOf(stored) };
  };
  const judged = (followsOtherWork) => async (world, change) => {
    const { result, data } = await investigate(world, change, { followsOtherWork });
    return gate.decide(result, data).decision !== "pass";
  };
  const plain = (retries, withoutBroken) => async (world, change) => {
    const run = async (rerun) => world.run({ ...change, withoutBroken }, rerun);
    return (await gate.retryFailures(await run(), retries, run)).verdict !== "pass";
  };
  const policies = Object.entries({
    "testenv gate": judged(false),
    "testenv gate, after steps that may build or deploy": judged(true),
    "fail on any failure": plain(0, false),
    "fail on any failure, broken tests switched off": plain(0, true),
    "retry twice, broken tests switched off": plain(2, true),
  }).map(([policy, blocks]) => ({ policy, blocks, clean: [], regression: [], race: [] }));

  while (commit < HISTORY) await merge();
  for (let number = 1; number <= pullRequests; number++) {
    const moved = random() < MOVES ? pick(TESTS / TESTS_PER_FILE) : undefined;
    const racy = { index: FLAKY + BROKEN + pick(TESTS - FLAKY - BROKEN), rate: 0.3 + 0.2 * random() };
    const regressed = pick(TESTS);
    const isSpoiled = failureRate(regressed) === 0 && random() < ORDER_DEPENDENT;
    const changes = { clean: { moved }, regression: { moved, regressed, isSpoiled }, race: { moved, racy } };
    for (const each of policies) {
      for (const [kind, change] of Object.entries(changes)) {
        const world = newWorld(commit + 1, random);
        const blocked = await each.blocks(world, change);
        const { stacks, testRuns, sawRace } = world;
        if (kind !== "race" || sawRace) each[kind].push({ blocked, stacks, testRuns });
      }
    }
    if (number % PULL_REQUESTS_PER_MERGE === 0) await merge();
  }
  const mean = (list, key) => list.reduce((sum, each) => sum + Number(each[key]), 0) / list.length;
  return policies.map(({ policy, clean, regression, race }) => ({
    policy,
    cleanBlocked: mean(clean, "blocked"),
    regressionsBlocked: mean(regression, "blocked"),
    racesBlocked: mean(race, "blocked"),
    stacks: { clean: mean(clean, "stacks"), regression: mean(regression, "stacks"), race: mean(race, "stacks") },
    testRuns: {
      clean: mean(clean, "testRuns"),
      regression: mean(regression, "testRuns"),
      race: mean(race, "testRuns"),
    },
  }));
}

/** The stacks of one run of the gate. They share an outage, which hits the base as it does the change. */
function newWorld(commit, random) {
  const outageStacks = random() >= OUTAGES ? 0 : random() < 0.5 ? Number.POSITIVE_INFINITY : 1 + random() * 10;
  const world = { stacks: 0, testRuns: 0, sawRace: false };

  // A regression in a flaky test fails just as its flakes do. Where the test fails anyway, it must say something new.
  const faultOf = (index, { regressed, isSpoiled, racy }, chosen) => {
    if (index === regressed && (!isSpoiled || chosen[0] === 0)) return index < FLAKY ? "usual" : "regressed";
    if (needsOutside(index) && world.stacks <= outageStacks) return "refused";
    if (index !== racy?.index) return random() < failureRate(index) ? "usual" : undefined;
    if (random() >= racy.rate) return undefined;
    world.sawRace = true;
    return "raced";
  };
  world.run = (change, rerun) => {
    world.stacks += 1;
    const pathOf = (file) => `${file === change.moved ? "moved" : "test"}/${file}.test.js`;
    const nameOf = (index) => `${pathOf(fileOf(index))} > test ${index}`;
    const wanted = rerun?.cases.unit && new Set(rerun.cases.unit);
    const chosen = ALL.filter(
      (index) => (wanted?.has(nameOf(index)) ?? true) && !(change.withoutBroken && isBroken(index)),
    );
    const hookFails = chosen.some((index) => fileOf(index) === HOOK.file) && random() < HOOK.failureRate;
    const tests = chosen
      .filter((index) => !hookFails || fileOf(index) !== HOOK.file)
      .map((index) => caseOf(nameOf(index), faultOf(index, change, chosen)));
    world.testRuns += tests.length;
    if (hookFails) tests.push({ ...caseOf(`${pathOf(HOOK.file)} > "before all" hook`, "reset"), invented: "hook" });
    const status = tests.some((test) => test.status === "fail") ? "fail" : "pass";
    return resultOf(commit, [
      { name: "unit", status, durationMs: 10, tests, otherErrors: [], partial: wanted && true },
    ]);
  };
  return world;
}

function caseOf(name, text) {
  return { name, status: text ? "fail" : "pass", durationMs: 10, signature: text, failure: text && { text } };
}

function diffOf({ Diff }, { moved }) {
  const rename = { from: `test/${moved}.test.js`, to: `moved/${moved}.test.js`, hunks: [], removed: [], added: [] };
  const edit = { from: "lib.js", to: "lib.js", hunks: [], removed: [], added: ["run();"] };
  return new Diff(moved === undefined ? [edit] : [edit, rename]);
}

/** The package exports the decision but not the retry loop, so this takes both from the source. */
async function loadGate() {
  const modules = ["attempts", "baseline", "decide", "diff", "history", "investigate", "retry", "settings"];
  const contents = modules.map((name) => `export * from "./${name}.js";`).join("\n");
  const stdin = { contents, resolveDir: resolve(import.meta.dirname, "../../src/gate/decision") };
  const { outputFiles } = await build({ stdin, bundle: true, write: false, platform: "node", format: "esm" });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
