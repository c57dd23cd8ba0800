import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { noEngine, run, testenv } from "../../support/cli.js";
import { folder } from "../../support/repo.js";
import { failsAtFirst, withActions } from "./project.js";

const options = { env: noEngine };
const statuses = (action) => action.attempts?.map(({ status }) => status);

test("run does not retry unless asked to", async () => {
  const { exitCode, action } = await run(folder(withActions({ A: failsAtFirst(1) })), [], options);
  expect([exitCode, statuses(action("A"))]).toEqual([1, undefined]);
});

test("a retry replays what came before, runs what was stopped, and keeps every attempt's evidence", async () => {
  const dir = folder(
    withActions({
      seed: "touch {slot_data_path}/seeded",
      flaky: `ls {slot_data_path}/seeded && echo {slot} && ${failsAtFirst(2)}`,
      last: "true",
    }),
  );
  const { exitCode, result, action, folder: kept } = await run(dir, ["--retries", "2"], options);
  expect([exitCode, result.verdict, action("last").status]).toEqual([0, "pass", "pass"]);
  expect([statuses(action("seed")), statuses(action("flaky"))]).toEqual([undefined, ["fail", "fail", "pass"]]);
  expect(result.events.filter(({ type, action }) => type === "action.end" && action === "seed")).toHaveLength(1);

  const evidence = action("flaky")
    .attempts.slice(0, 2)
    .map(({ evidenceRef }) => readFileSync(join(kept, evidenceRef), "utf8"));
  expect(evidence.map((text) => text.includes(result.slot))).toEqual([true, false]);
  expect(JSON.parse(readFileSync(join(kept, "result.json"), "utf8"))).toEqual(result);
  expect(
    readdirSync(join(dir, ".testenv/runs"), { recursive: true }).filter((path) => path.endsWith("result.json")),
  ).toHaveLength(1);
});

test("a bug that hits only the first call to a stack is not taken for a flake", async () => {
  const dir = folder(withActions({ A: "cd {slot_data_path}; [ -e warm ] || { touch warm; false; }" }));
  const { exitCode, action } = await run(dir, ["--retries", "1"], options);
  expect([exitCode, statuses(action("A"))]).toEqual([1, ["fail", "fail"]]);
});

test("--keep keeps the last attempt's stack and no other", async () => {
  const [downs, launch] = [join(folder(), "downs"), { processes: { idle: { run: "sleep 600" } } }];
  const teardown = { steps: [{ run: `echo down >> '${downs}'` }] };
  const dir = folder(withActions({ A: "false" }, { phases: { launch, teardown } }));
  onTestFinished(() => testenv(dir, ["down"], options));
  const { result, action } = await run(dir, ["--retries", "1", "--keep"], options);
  expect([statuses(action("A")), readFileSync(downs, "utf8")]).toEqual([["fail", "fail"], "down\n"]);
  expect((await testenv(dir, ["down", "--slot", result.slot], options)).exitCode).toBe(0);
});
