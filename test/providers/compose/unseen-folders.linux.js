import { readdirSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { bundle } from "../../support/cli.js";
import { commit, folder } from "../../support/repo.js";
import { box, stackRepo } from "../../support/stack.js";

/** Runs a script in which `hidden` has the same files as before, on a file system that the engine does not have. */
function unseen(dir, hidden, script) {
  const [temp, cache] = [folder(), folder()];
  const hide = 'cd "$d" && mount -t tmpfs tmpfs "$d" && tar -c . | tar -xC "$d"';
  const whole = `for d in ${hidden}; do (${hide}); done; cd "$PWD"; testenv() { "$0" "$BUNDLE" "$@"; }; ${script}`;
  const env = { TMPDIR: temp, XDG_CACHE_HOME: cache, BUNDLE: bundle };
  const done = execa("unshare", ["-rm", "sh", "-ec", whole, process.execPath], {
    cwd: dir,
    env,
    reject: false,
    all: true,
  });
  return done.then((exit) => ({ ...exit, cache }));
}

function repo(volumes, run = "true") {
  const dir = stackRepo(
    { services: { app: box("sleep 600", { volumes }) } },
    {
      files: { "src/code.txt": "code\n" },
      phases: {
        setup: { steps: [{ run: "echo data > {slot_data_path}/file" }] },
        launch: { compose: { files: "compose.yaml", env: { DATA: "{slot_data_path}" } } },
      },
      actions: { reads: { invoke: { service: "app", run } } },
    },
  );
  commit(dir);
  return dir;
}

test("an engine that cannot see the temp folder gets copies and the run's data, and a kept stack is found again", async () => {
  const dir = repo(["./src:/app", "${DATA}:/data"], "grep code /app/code.txt && grep data /data/file");
  const { exitCode, all, cache } = await unseen(dir, "$TMPDIR", "testenv up; testenv test; testenv down");
  expect(exitCode, all).toBe(0);
  expect(readdirSync(join(cache, "testenv"))).toEqual([]);
});

test("a bind whose files the engine cannot see fails the launch, and is not mounted empty", async () => {
  const copied = await unseen(repo(["./src:/app"]), "$TMPDIR $XDG_CACHE_HOME", "HOME=$TMPDIR testenv run");
  expect([copied.exitCode, copied.all]).toEqual([
    1,
    expect.stringContaining("cannot see the run's private copy of ./src"),
  ]);
  const read = await unseen(repo(["./src/new:/app:ro"]), "$PWD/src", "mkdir src/new; touch src/new/a.js; testenv run");
  expect([read.exitCode, read.all]).toEqual([1, expect.stringContaining("the engine cannot see ./src/new")]);
});
