import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { AWKWARD, mainProject } from "../../scripts/differential/changes.mjs";
import { SUITES } from "../../scripts/differential/runners.mjs";
import { checkOut } from "../../scripts/differential/trial.mjs";
import { literalGlob } from "../../src/manifest/quoting.js";
import { bundle } from "../support/cli.js";
import { folder, root } from "../support/repo.js";

test.each(Object.keys(SUITES))("the documented rerun of %s runs just the cases that are named", async (runner) => {
  expect(readFileSync(join(root, "docs/actions.md"), "utf8")).toContain(SUITES[runner].rerun);
  const project = mainProject(true);
  project.files.orders.tests.push({ group: "orders", title: `${AWKWARD} too`, does: [["asks", "counter"]] });
  const repo = await checkOut(runner, project, { scratch: folder(), cli: bundle });
  const run = async (...args) => JSON.parse((await repo.testenv("run", "--json", ...args)).stdout);

  const { tests } = (await run()).actions[0];
  const wanted = tests.filter(({ name }) => /rounds$|echo x(?!.* too)/.test(name)).map(({ name }) => name);
  expect(wanted).toHaveLength(2);
  repo.answer();
  const { actions, events } = await run(...wanted.flatMap((name) => ["--only", `unit > ${literalGlob(name)}`]));
  expect(events.filter(({ type }) => type === "warning")).toEqual([]);
  expect(repo.casesRun()).toBe(2);
  expect(actions[0]).toMatchObject({ status: "fail", partial: true });
  const outline = (cases) =>
    Object.fromEntries(cases.map(({ name, status, signature }) => [name, [status, signature]]));
  expect(outline(actions[0].tests)).toEqual(outline(tests.filter(({ name }) => wanted.includes(name))));
});
