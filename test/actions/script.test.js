import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { besideRunner, withFailuresNoted } from "../../src/actions/junit/script.js";
import { folder, write } from "../support/repo.js";

/** Runs a script, as written and with its notes, where `jest` and `bad` fail and `good` passes. */
function play(run) {
  const cwd = folder();
  write(cwd, { jest: "echo tests; exit 1", bad: "exit 4", good: "echo good" });
  const action = { name: "unit", junit: "junit.xml", invoke: { run } };
  const [plain, noted] = [action, withFailuresNoted(action)].map(({ invoke }) =>
    spawnSync("sh", ["-c", invoke.run], { cwd, encoding: "utf8" }),
  );
  expect([noted.status, noted.stdout.replace(/^testenv: .*\n/gm, "")]).toEqual([plain.status, plain.stdout]);
  return besideRunner(action, `${noted.stdout}\n${noted.stderr}`);
}

test.each([
  ["sh bad; a=$?; sh jest && exit $a", ["sh bad"]],
  ["sh jest; sh bad", ["sh bad"]],
  ["sh jest || rc=1 # a; note\nX='a; b' sh \\\n bad >out 2>&1 || rc=1\nexit $rc", ["X='a; b' sh \\\n bad >out 2>&1"]],
  ["sh jest; if ! sh good; then exit 1; fi; exit 1", ["! sh good"]],
  ["(cd . && sh jest) >out 2>&1; for x in 1 2; do sh bad $x; done", ["sh bad $x"]],
  [
    'sh jest; rc=$?; test -f missing; sh good | while read -r x; do echo "$(echo $x; sh bad)"; done',
    ["test -f missing"],
  ],
  ["sh jest; rc=$?; sh good; sh bad || true; rm missing; [ $rc = 0 ]", []],
  ["sh bad; sh jest", []],
  ["sh jest; sh good & wait; case a in a) false;; esac", []],
])("in %j the commands that fail beside the runner are %j", (run, failed) => {
  expect(play(run)).toEqual({ failed, skipsSome: false });
});

test.each([
  ["sh jest && sh good", true],
  ["(cd . && sh jest) && echo done && sh good", true],
  ["set -eu\nsh jest\nsh good", true],
  ["sh jest || exit 1; sh good", true],
  ["sh jest && sh jest again", true],
  ["echo '> jest --ci && eslint .'; sh jest", true],
  ["sh good && sh jest && echo done", false],
  ["set -e; set +e; sh jest; sh good; false", false],
  ["sh good test && sh jest", false],
])("in %j the runner's failure skips a command: %s", (run, skipsSome) => {
  expect(play(run).skipsSome).toBe(skipsSome);
});
