import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { carriedHistory } from "../../src/gate/decision/history.js";
import { writeJson } from "../gate/pipeline/project.js";
import { tried, written } from "../gate/results.js";
import { noEngine, run, testenv, testenvJson } from "../support/cli.js";
import { folder, manifest } from "../support/repo.js";

const OUTCOMES = { "<b>export</b>": "ppffsf", search: "pkpfpk", outage: "pffppp", slow: "pppppp", gone: "ffff" };
const RECORDS = { p: { status: "pass" }, f: { status: "fail" }, s: { status: "skip" }, k: tried("fail", "pass") };

function runs(more) {
  return [0, 1, 2, 3, 4, 5].map((at) => {
    const ran = Object.entries(OUTCOMES).filter(([, letters]) => letters[at]);
    const actions = ran.map(([name, letters]) => [
      name,
      { ...RECORDS[letters[at]], durationMs: name === "slow" ? 4000 : 10 },
    ]);
    return written(`commit${at}`, Object.fromEntries(actions), more);
  });
}

/** As the gate stores them. `keep` takes from a test's history what the release wrote. */
function carrying(results, keep = (history) => history) {
  let before = new Map();
  return results.map((result) => {
    before = new Map(Object.entries(carriedHistory(before, result)).map(([name, history]) => [name, keep(history)]));
    return { ...result, history: Object.fromEntries(before) };
  });
}

const corpusOf = (results) =>
  writeJson(folder(), Object.fromEntries(results.map((result, at) => [`${at}.json`, result])));

test.each([
  ["plain results", runs()],
  ["only the newest of those that the gate stored", carrying(runs()).slice(-1)],
  ["results of the first release", carrying(runs(), ({ outcomes, typicalMs }) => ({ outcomes, typicalMs }))],
])("history finds the breaking commit, the flakiest and the slowest in %s", async (_, results) => {
  const { json } = await testenvJson(folder(), ["history", "--corpus", corpusOf(results)]);
  expect(json.histories).toMatchObject([
    {
      runs: 6,
      tests: 4,
      failing: [{ name: "<b>export</b>", runs: 3, since: { commit: "commit2" } }],
      flakiest: [{ name: "search", flakyRuns: 3, runs: 6 }],
    },
  ]);
  expect(json.histories[0].slowest[0]).toMatchObject({ name: "slow", typicalMs: 4000 });
});

test("each profile has its own history, names stay text, and no stored result is overwritten", async () => {
  const plain = runs();
  const corpus = corpusOf([...plain, ...runs({ profile: "big" }), ...runs({ runClass: "adhoc", repo: "other" })]);
  const history = (...args) => testenv(corpus, ["history", "--corpus", ".", ...args]);
  const [text, page, refused] = await Promise.all([
    history(),
    history("--format", "html"),
    history("--output", "0.json"),
  ]);
  expect(text.stdout.match(/^shop.*?:/gm)).toEqual(["shop · profile big:", "shop:"]);
  expect(text.stdout).toContain(`..FF-F  since commit2 on ${plain[2].startedAt.slice(0, 10)}, 3 runs  <b>export</b>`);
  expect(page.stdout).toContain("&lt;b&gt;export");
  expect(page.stdout).not.toContain("<b>");
  expect(refused.exitCode).toBe(2);
  expect(JSON.parse(readFileSync(join(corpus, "0.json"))).commit).toBe("commit0");
});

test("with no corpus it reads the folder's own runs, and says so when there are none", async () => {
  const dir = folder(manifest());
  expect(await testenv(dir, ["history"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("holds no run"),
  });
  await run(dir, [], { env: noEngine });
  expect((await testenvJson(dir, ["history"])).json.histories).toMatchObject([{ runs: 1, tests: 1, failing: [] }]);
});
