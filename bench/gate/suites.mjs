// How evenly shards are dealt, and what `testenv history` costs. Neither needs Docker.
// Usage: node bench/gate/suites.mjs
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { manifest, removeWorkspace, repo, testenv, times } from "../workspace.mjs";
import { resultOf, seeded } from "./results.mjs";

const SHARDS = 4;
/** Each file is one case of a report, and takes as long as that says. */
const SUITE = `sleep $(awk -F '"' '{ sum += $6 } END { print sum }' {files})
{ echo '<testsuite>'; cat {files}; echo '</testsuite>'; } > junit.xml`;

/** A suite of 200 files and 24 more actions. Every fourth of each is slow: the worst for dealing in turn. */
export async function shards() {
  const actions = [
    { name: "unit", split: { files: "cases/*" }, invoke: { run: SUITE }, junit: "junit.xml" },
    ...times(24, (index) => ({ name: `a${index}`, invoke: { run: `sleep ${index % 4 ? 0.1 : 0.3 + index / 20}` } })),
  ];
  const files = times(200, (index) => {
    const file = `cases/${100 + index}`;
    return [file, `<testcase name="${index}" file="${file}" time="${index % 4 ? 0.01 : 0.1 + index / 1000}"/>\n`];
  });
  const dir = repo({ ...manifest(actions), ...Object.fromEntries(files) });
  await testenv(dir, "gate", "--corpus", "corpus");
  const ratio = async (...flags) => {
    const took = [];
    for (let index = 1; index <= SHARDS; index++) {
      await testenv(dir, "gate", "--shard", `${index}/${SHARDS}`, "--output", `shards/${index}.json`, ...flags);
      const { phases } = JSON.parse(readFileSync(join(dir, `shards/${index}.json`)));
      took.push(phases.find(({ phase }) => phase === "test").durationMs);
    }
    const { tests } = JSON.parse(await testenv(dir, "gate", "--json", "--result", "shards"));
    if (tests.length !== 224) throw new Error(`the shards ran ${tests.length} tests, not 224`);
    return Math.max(...took) / (took.reduce((sum, ms) => sum + ms) / SHARDS);
  };
  const [inTurn, byTime] = [await ratio(), await ratio("--corpus", "corpus")];
  console.log(
    `\nThe slowest of ${SHARDS} shards against an even split: ${inTurn.toFixed(2)}x in turn, ${byTime.toFixed(2)}x by time (target 1.25x)`,
  );
  return byTime <= 1.25;
}

/** No result carries a history, so all 100 are read. */
export async function history() {
  const dir = repo({ README: "" });
  mkdirSync(join(dir, "corpus"));
  const random = seeded(1);
  for (let run = 1; run <= 100; run++) {
    const actions = times(10_000, (index) => {
      const fails = (index < 50 && run > 50 + index) || (index % 50 === 49 && random() < 0.05);
      return { name: `orders: case number ${index}`, status: fails ? "fail" : "pass", durationMs: 20 + (index % 500) };
    });
    writeFileSync(join(dir, `corpus/${run}.json`), JSON.stringify(resultOf(run, actions), undefined, 2));
  }
  const seconds = [];
  for (let round = 0; round < 3; round++) {
    const start = performance.now();
    const page = await testenv(dir, "history", "--corpus", "corpus", "--format", "html");
    seconds.push((performance.now() - start) / 1000);
    if (!page.includes("10000 tests in all")) throw new Error("the page does not count every test");
  }
  const median = seconds.sort((a, b) => a - b)[1];
  console.log(`\nThe history page of 10,000 tests in 100 runs: ${median.toFixed(2)} s, median of 3 (target 3 s)`);
  return median < 3;
}

if (process.argv[1] === import.meta.filename) {
  const met = [await shards(), await history()];
  removeWorkspace();
  process.exitCode = met.every(Boolean) ? 0 : 1;
}
