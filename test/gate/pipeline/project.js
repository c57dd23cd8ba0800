import { readFileSync } from "node:fs";
import { join } from "node:path";
import { noEngine, testenvJson } from "../../support/cli.js";
import { commit, folder, git, write } from "../../support/repo.js";

/** A manifest whose actions are the commands given, by name. It needs no Docker. */
export const withActions = (commands, more) => ({
  ".testenv/manifest.yaml": {
    apiVersion: "testenv/v1",
    repo: "gated",
    ...more,
    phases: {
      test: { actions: Object.entries(commands).map(([name, run]) => ({ name, invoke: { run } })) },
      ...more?.phases,
    },
  },
});

/** A repository in which `base` is on main and `change` is on the branch that is checked out. */
export function pullRequest(base, change = {}) {
  const dir = folder();
  const baseCommit = commit(dir, base);
  git(dir, "switch", "-qc", "change");
  return { dir, base: baseCommit, head: commit(dir, change) };
}

/** `testenv gate`, with its decision, its RunResult and each test's class. */
export async function gate(dir, args = [], env = {}) {
  const output = join(folder(), "out.json");
  const exit = await testenvJson(dir, ["gate", "--output", output, ...args], { env: { ...noEngine, ...env } });
  if (exit.exitCode === 2) return exit;
  const result = JSON.parse(readFileSync(output, "utf8"));
  return {
    ...exit,
    output,
    result,
    decision: exit.json,
    classes: Object.fromEntries(exit.json.tests.map((test) => [test.name, test.class])),
    attempts: Object.fromEntries(result.actions.map(({ name, attempts }) => [name, attempts?.length ?? 1])),
  };
}

/** A command that fails the first `times` times that it is run, on whatever stack. */
export function failsAtFirst(times) {
  const tally = join(folder(), "tally");
  return `echo >> '${tally}'; [ $(wc -l < '${tally}') -gt ${times} ]`;
}

export function writeJson(dir, files) {
  write(dir, Object.fromEntries(Object.entries(files).map(([name, value]) => [name, JSON.stringify(value)])));
  return dir;
}
