import { describe, expect, test } from "vitest";
import { mergeAttempt } from "../../../src/gate/decision/attempts.js";
import { baselineFrom, withBaseRun } from "../../../src/gate/decision/baseline.js";
import { decide } from "../../../src/gate/decision/decide.js";
import { Diff } from "../../../src/gate/decision/diff.js";
import { historyOf } from "../../../src/gate/decision/history.js";
import { investigate } from "../../../src/gate/decision/investigate.js";
import { settingsFrom } from "../../../src/gate/decision/settings.js";
import { phase, result, suite } from "../results.js";

const NAMES = Array.from({ length: 200 }, (_, index) => `t${index}`);
const editOf = (path, line = "run();") => new Diff([{ from: path, to: path, hunks: [], removed: [], added: [line] }]);
const fileOf = (name) => `${Math.floor(name.slice(1) / 10)}.test.js`;

/** `change` and `base` say whether the last case fails, given the number of that side's run and the cases in it. */
async function play({ change, base = () => false, stored = false, outcomes = "ppppp", names = NAMES, ...more }) {
  const [runs, costs, last] = [{ change: 0, base: 0 }, { change: 0, base: 0 }, names.at(-1)];
  const resultOf = (chosen, fails, partial) => {
    const record = (name) => ({
      file: fileOf(name),
      ...(name === last && fails ? { status: "fail", failure: { text: "no", ...fails } } : { status: "pass" }),
    });
    const cases = Object.fromEntries(chosen.map((name) => [name, record(name)]));
    if (more.inHook && fails) Object.assign(cases, { [last]: "skip", hook: { ...record(last), invented: "hook" } });
    return result("c", { unit: suite(cases, { partial }) });
  };
  const run = (side, fails, rerun) => {
    const chosen = rerun?.cases.unit ?? names;
    costs[side] += chosen.length;
    return resultOf(chosen, fails(++runs[side], chosen), chosen === names ? undefined : true);
  };
  const baseData = {
    baseline: baselineFrom(resultOf(more.isNew ? names.slice(0, -1) : names, stored), "base"),
    history: new Map([
      [`unit > ${last}`, { outcomes, failures: historyOf([resultOf([last], true)]).get(`unit > ${last}`).failures }],
    ]),
    settings: settingsFrom(more.gate),
    diffSince: () => more.diff ?? editOf("lib.js"),
  };
  let onBase;
  const runner = {
    change: async (rerun) => run("change", change, rerun),
    async base(sofar, rerun) {
      const again = run("base", base, rerun);
      onBase = onBase ? mergeAttempt(onBase, again, rerun) : again;
      return { ...sofar, baseRun: onBase };
    },
    canRunBase: () => true,
    hasRerun: () => true,
    nowMs: () => (runs.change + runs.base) * 1000,
  };
  const final = await investigate({ ...run("change", change), ...more.first }, baseData, runner, more);
  const decision = decide(final, { ...baseData, baseline: withBaseRun(baseData.baseline, final.baseRun) });
  const judged = decision.tests.find(({ name }) => name === `unit > ${more.inHook ? "hook" : last}`);
  return { ...judged, ...runs, cases: costs.change + costs.base };
}

const always = () => true;
const once = (run) => run === 1;
const often = (run) => run % 3 === 1;
const afterFirstCase = (_, chosen) => chosen.includes("t0");

describe("a failure", () => {
  test.each([
    ["gets 3 attempts, and the base is asked", { change: always }, { class: "regression", change: 3, base: 1 }],
    ["gets 5 when history shows it flaky", { change: always, outcomes: "pkp" }, { class: "regression", change: 5 }],
    [
      "gets more when it flakes so often",
      { change: (run) => run < 8, outcomes: "kp".repeat(10) },
      { class: "flaky", change: 8 },
    ],
    [
      "caused by an earlier case is no flake, though the case has flaked with another message",
      { change: (_, chosen) => afterFirstCase(0, chosen) && { text: "spoiled" }, outcomes: "pkp" },
      { class: "regression" },
    ],
    [
      "that an earlier case alters is not the known one",
      { change: (_, chosen) => ({ text: afterFirstCase(0, chosen) ? "spoiled" : "no" }), base: always, stored: true },
      { class: "regression" },
    ],
    ["that is known gets 1", { change: always, stored: true }, { class: "known-failure", change: 1, base: 0 }],
    ["that is known gets 3 on the base branch", { change: always, stored: true, onBaseBranch: true }, { change: 3 }],
    ["of the base too is an outage", { change: always, base: always }, { class: "known-failure", base: 3 }],
    [
      "of the base too blocks a change to source under outage: block",
      { change: always, base: always, gate: { outage: "block" } },
      { class: "regression" },
    ],
    [
      "of the base too is an outage when the change edits only tests",
      { change: always, base: always, diff: editOf("0.test.js"), gate: { outage: "block" } },
      { class: "known-failure" },
    ],
    [
      "caused by any case of a small suite is no flake",
      { change: afterFirstCase, names: NAMES.slice(0, 30), outcomes: "p" },
      { class: "regression" },
    ],
    [
      "caused by any earlier case is none in a test that has long been steady",
      { change: afterFirstCase, outcomes: "p".repeat(10) },
      { class: "regression", reason: expect.stringContaining("passes in a part of the suite") },
    ],
    [
      "caused by an edited test long before it is none",
      { change: afterFirstCase, diff: editOf("0.test.js"), outcomes: "p" },
      { class: "regression" },
    ],
    [
      "caused by an earlier case stays known on the base branch",
      { change: afterFirstCase, stored: true, onBaseBranch: true, diff: editOf("README.md") },
      { class: "known-failure" },
    ],
    ["is not excused by a flake of the base", { change: always, base: once }, { class: "regression" }],
    [
      "is not excused by a base that fails only alone",
      { change: always, base: (_, chosen) => !afterFirstCase(0, chosen) },
      { class: "regression" },
    ],
    [
      "caused by the case before it is no flake",
      { change: (_, chosen) => chosen.includes("t190") },
      { class: "regression" },
    ],
    [
      "is not retried after a failed check",
      { change: always, first: { phases: [phase("teardown", "fail", { assertions: [], isolationChecks: [] })] } },
      { change: 1, base: 0 },
    ],
  ])("%s", async (_, given, expected) => {
    expect(await play(given)).toMatchObject(expected);
  });
});

describe("a test that fails and passes", () => {
  test.each([
    ["is a new flake when the base is steady", { change: often }, { class: "new-flake" }],
    ["is not when the base is as bad", { change: often, base: often, outcomes: "p".repeat(100) }, { class: "flaky" }],
    [
      "is one on weaker evidence when the budget ends",
      { change: (run) => run % 2 === 1, outcomes: "p", gate: { repeatBudget: 30 } },
      { class: "new-flake" },
    ],
    [
      "is a new flake when its earlier ones said something else",
      { change: (run) => often(run) && { text: "raced" }, outcomes: "pkp" },
      { class: "new-flake" },
    ],
    ["is not repeated when it was flaky before", { change: often, outcomes: "pkp" }, { class: "flaky", change: 2 }],
    ["is repeated only within the budget", { change: often, gate: { repeatBudget: 4 } }, { class: "flaky", change: 6 }],
    [
      "is not repeated when no code changed",
      { change: once, diff: editOf("README.md") },
      { class: "flaky", change: 2 },
    ],
    ["in a hook is repeated with its file alone", { change: once, inHook: true }, { class: "flaky", cases: 540 }],
    ["in a hook is a new flake too", { change: often, inHook: true }, { class: "new-flake" }],
    [
      "blocks when it is new, though it passed at first",
      { change: (run) => run % 2 === 0, isNew: true, outcomes: "" },
      { class: "new-flake", base: 0 },
    ],
  ])("%s", async (_, given, expected) => {
    expect(await play(given)).toMatchObject(expected);
  });

  test.each([
    ["when it was flaky before", { outcomes: "pkp" }],
    ["when no code changed", { diff: editOf("README.md") }],
    ["when little is known of it", { outcomes: "pp" }],
  ])("once, among 200, costs at most a fifth more cases %s", async (_, given) => {
    const played = await play({ change: once, ...given });
    expect(played).toMatchObject({ class: "flaky", base: 0 });
    expect(played.cases).toBeLessThanOrEqual(240);
  });

  test("for the first time in ten runs, after a change to code, takes one more whole run to be excused", async () => {
    const played = await play({ change: once, outcomes: "p".repeat(10) });
    expect(played).toMatchObject({ class: "flaky", base: 0, cases: 200 + 21 + 200 + 14 });
  });
});
