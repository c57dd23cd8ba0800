import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { definitionOf } from "../../src/actions/fingerprint.js";
import { root } from "../support/repo.js";
import { app, runActions, say } from "./suite.js";

describe("definition", () => {
  const action = { name: "a", invoke: { http: "api/x", body: { a: 1, b: 2 } }, expect: { status: 201 } };

  test("ignores key order and what does not change the meaning", () => {
    const rewritten = { expect: { status: 201 }, invoke: { body: { b: 2, a: 1 }, http: "api/x" }, name: "b" };
    expect(definitionOf({ ...rewritten, tags: ["x"], timeout: 5, evidence: {} })).toBe(definitionOf(action));
  });

  test("follows the call and its expectations, in a sequence too", () => {
    const changed = [action, { ...action, expect: undefined }, { ...action, invoke: { http: "api/x" } }];
    const all = [...changed, ...changed.map((step) => ({ name: "a", invoke: { sequence: [step] } }))];
    expect(new Set(all.map(definitionOf)).size).toBe(all.length);
  });
});

describe("signature", () => {
  const signatures = ({ result }) => Object.fromEntries(result.actions.map(({ name, signature }) => [name, signature]));

  test("is equal across runs for one failure, and differs between failures", async () => {
    const noisy = "echo {slot} {src} {workdir}/a.js {slot_data_path} $(mktemp) {app_port}; date; date +%s";
    const gone = { invoke: { http: say("{slot}", { status: 404 }) } };
    const actions = {
      command: { invoke: { run: `${noisy}; exit 1` } },
      exit1: { invoke: { run: "exit 1" } },
      exit2: { invoke: { run: "exit 2" } },
      status404: gone,
      status500: { invoke: { http: say("", { status: 500 }) } },
      stepOne: { invoke: { sequence: [{ name: "one", ...gone }] } },
      stepTwo: { invoke: { sequence: [{ name: "two", ...gone }] } },
      oneField: { invoke: { http: say({ a: 1, b: 1 }) }, expect: { json: { a: "{slot}", b: 1 } } },
      twoFields: { invoke: { http: say({ a: 1, b: 2 }) }, expect: { json: { a: "{slot}", b: 1 } } },
    };
    const [one, two] = await Promise.all([1, 2].map(() => runActions(actions, { phases: { launch: app } })));
    expect(signatures(two)).toEqual(signatures(one));
    expect(new Set(Object.values(signatures(one))).size).toBe(Object.keys(actions).length);
  });

  test.each([
    ["node:test", "--test"],
    ["vitest", `"${join(root, "node_modules/vitest/vitest.mjs")}" run`],
  ])("of %s's own output holds across runs until a second case breaks", async (runner, args) => {
    const file = (value) => `import assert from "node:assert"; import { test } from "${runner}";
      test("holds", () => assert.equal(${value}, 1));`;
    const run = (second) =>
      runActions(
        { unit: { invoke: { run: `"${process.execPath}" ${args}` } } },
        { files: { "a.test.mjs": file(0), "b.test.mjs": file(second) } },
      );
    const [one, two, broken] = await Promise.all([run(1), run(1), run(0)]);
    expect(signatures(two), one.evidence("unit") + two.evidence("unit")).toEqual(signatures(one));
    expect(signatures(broken)).not.toEqual(signatures(one));
  });
});
