// A part of the table that `node scripts/differential.mjs` plays whole.
import { expect, test } from "vitest";
import { mainProject } from "../../scripts/differential/changes.mjs";
import { checkOut, play, ROWS } from "../../scripts/differential/trial.mjs";
import { bundle } from "../support/cli.js";
import { folder } from "../support/repo.js";

const QUICK = [
  "pytest, red main, no corpus: a file moves",
  "vitest, red main, corpus: a file no longer loads",
  "jest, green main, corpus: .only hides a regression",
  "mocha, red main, corpus: the known failure gets another value",
  "mocha, green main, corpus: an outage breaks main too",
  "node:test, red main, no corpus: a test is renamed",
  "node:test, green main, no corpus: the code breaks a test with an awkward name",
];

test.each(QUICK)("%s", async (title) => {
  const row = ROWS.find((each) => each.title === title);
  const { decision, said } = await play(row, { scratch: folder(), cli: bundle });
  expect(decision, said).toBe(row.change.wanted);
});

test("with no change to code, one flake among 200 cases costs at most 1.2 times the cases of a clean run", async () => {
  const project = mainProject(false);
  const many = Array.from({ length: 194 }, (_, at) => ({
    group: "many",
    title: `case ${at}`,
    does: [["asks", "counter"]],
  }));
  project.files.many = { tests: many };
  const repo = await checkOut("mocha", project, { scratch: folder(), cli: bundle });
  await repo.testenv("gate", "--corpus", "../corpus");
  expect(repo.casesRun()).toBe(200);
  await repo.propose(project);
  repo.answer({ bank: `x${".".repeat(999)}` });
  const { exitCode, stdout } = await repo.testenv("gate", "--corpus", "../corpus");
  expect(exitCode, stdout).toBe(0);
  expect(stdout).toContain("1 flaky");
  expect(repo.casesRun()).toBeLessThanOrEqual(240);
});
