import { existsSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { noEngine, run, testenv, testenvJson } from "../support/cli.js";
import { commit, folder, git, manifest, unique, write } from "../support/repo.js";
import { echoServer } from "../support/stack.js";
import { isRunning, scratchOf } from "../support/traces.js";

const offline = (dir, args = [], env = {}) => run(dir, args, { env: { ...noEngine, ...env } });
const command = (name, run, more) => ({ name, invoke: { run }, ...more });
const actions = (...list) => ({ test: { actions: list } });
const read = (dir, name) => readFileSync(join(dir, name), "utf8");
const statuses = ({ result }) => result.phases.map(({ status }) => status).join(" ");

test("the example runs with no engine, lists all six phases and leaves only its run folder", async () => {
  const dir = folder({}, { from: "fixtures/hello" });
  const ran = await offline(dir, ["--output", "out/result.json", "--events", "events.ndjson"]);
  expect(ran.exitCode).toBe(0);
  expect(ran.result.phases.map(({ phase }) => phase)).toEqual([
    "setup",
    "launch",
    "await_ready",
    "connection",
    "test",
    "teardown",
  ]);
  expect(statuses(ran)).toBe("pass pass pass pass pass pass");
  expect(ran.result).toMatchObject({
    verdict: "pass",
    runClass: "adhoc",
    profile: "default",
    manifest: ".testenv/manifest.yaml",
  });
  expect(ran.result.slot).toMatch(/^[a-z0-9]{10}$/);
  expect(ran.check("liveStackUnmodified").status).toBe("skip");
  expect(JSON.parse(read(ran.folder, "result.json"))).toEqual(ran.result);
  expect(JSON.parse(read(dir, "out/result.json"))).toEqual(ran.result);
  expect(
    read(dir, "events.ndjson")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toEqual(ran.result.events);
  expect(read(ran.folder, "logs/api.log")).toContain("POST /notes 201");
  expect(existsSync(scratchOf(ran.result.slot))).toBe(false);
});

describe("teardown runs exactly once", () => {
  const fail = { steps: [{ run: "exit 1" }] };
  test.each([
    ["a pass", {}, 0, "pass pass pass pass pass pass"],
    ["a failed setup", { setup: fail }, 1, "fail skip skip skip skip pass"],
    ["a process that dies", { launch: { processes: { api: { run: "exit 3" } } } }, 1, "pass pass fail skip skip pass"],
    ["a failed connection step", { connection: fail }, 1, "pass pass pass fail skip pass"],
    ["a failed action", actions(command("no", "false")), 1, "pass pass pass pass fail pass"],
  ])("after %s", async (_, phases, exitCode, expected) => {
    const base = { launch: { processes: { api: echoServer } }, ...actions({ name: "get", invoke: { http: "api/" } }) };
    const dir = folder(
      manifest({ phases: { ...base, ...phases, teardown: { steps: [{ run: "echo once >> torn" }] } } }),
    );
    const ran = await offline(dir);
    expect([ran.exitCode, statuses(ran), read(dir, "torn")]).toEqual([exitCode, expected, "once\n"]);
    expect(ran.result.actions).toHaveLength(1);
  });

  test("and its provisioner still runs after one of its steps failed", async () => {
    const dir = folder(
      manifest({ phases: { launch: { provisioner: "true" }, teardown: { ...fail, provisioner: "touch released" } } }),
    );
    const ran = await offline(dir);
    expect([ran.exitCode, ran.phase("teardown").status, existsSync(join(dir, "released"))]).toEqual([1, "fail", true]);
  });
});

test("a process that dies is named, with its log, its place and its exit code", async () => {
  const launch = { processes: { api: { run: "echo no database >&2; exit 3" } } };
  const dir = folder(manifest({ phases: { launch, ...actions({ name: "get", invoke: { http: "api/" } }) } }));
  const { stdout } = await testenv(dir, ["run"], { env: noEngine });
  expect(stdout).toMatch(/error: api exited with 3\n {2}--> \.testenv\/manifest\.yaml:\d+:\d+/);
  expect(stdout).toContain("log of api:\n    | no database");
});

test("a process that never listens fails when the time is up", async () => {
  const phases = { launch: { processes: { api: { run: "sleep 100" } } }, await_ready: { timeout: 0.3 } };
  const ran = await offline(
    folder(manifest({ phases: { ...phases, ...actions({ name: "get", invoke: { http: "api/" } }) } })),
  );
  expect(ran.phase("await_ready")).toMatchObject({
    status: "fail",
    error: expect.stringMatching(/^api did not listen on port \d+ within 0.3 s$/),
  });
});

test("a failed request shows expected against actual and the service's log", async () => {
  const dir = folder(
    manifest({
      phases: { launch: { processes: { api: echoServer } }, ...actions({ name: "get", invoke: { http: "api/bad" } }) },
    }),
  );
  const { stdout, exitCode } = await testenv(dir, [], { env: noEngine });
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/expected: .*2xx.*\n {2}actual: .*500/);
  expect(stdout).toContain("log of api:\n    | got /bad");
});

test("a timeout ends the whole tree, also what ignores SIGTERM or left the group", async () => {
  const detach = `node -e 'const c = require("child_process").spawn("sleep", ["100"], { detached: true }); console.log(c.pid)'`;
  const script = `${detach} >> pids & (trap "" TERM; sleep 100 & echo $! >> pids; wait) & sleep 100`;
  const dir = folder(manifest({ phases: actions(command("slow", script, { timeout: 10 })) }));
  const ran = await offline(dir);
  expect(ran.action("slow").status).not.toBe("pass");
  expect(read(dir, "pids").trim().split("\n").map(Number).map(isRunning)).toEqual([false, false]);
});

test("what a step leaves in the background does not hold the run up, and ends with it", async () => {
  const phases = {
    setup: { steps: [{ run: "sleep 1000 & echo $! > pid" }] },
    ...actions(command("alive", 'kill -0 "$(cat pid)"')),
  };
  const dir = folder(manifest({ phases }));
  expect((await offline(dir)).exitCode).toBe(0);
  expect(isRunning(Number(read(dir, "pid")))).toBe(false);
});

test("{workdir} is a fresh folder when setup names it, in a path with spaces too", async () => {
  const setup = {
    steps: [{ run: 'test -z "$(ls -A)" && cp {src}/input {workdir}/ && mkdir -p ro/in && chmod 500 ro' }],
  };
  const files = manifest({
    phases: {
      setup,
      ...actions(command("copied", 'test -f input && test "$PWD" != {src} && test "$TESTENV_WORKDIR" = "$PWD"')),
    },
  });
  const dir = join(folder(), "my repo");
  write(dir, { ...files, input: "" });
  const ran = await offline(dir);
  expect([ran.exitCode, existsSync(scratchOf(ran.result.slot))]).toEqual([0, false]);
});

test("only the test phase runs when no selected action needs the stack", async () => {
  const phases = {
    setup: { steps: [{ run: "exit 1" }] },
    ...actions(command("lint", "true", { needsStack: false }), command("e2e", "false")),
  };
  const ran = await offline(folder(manifest({ phases })), ["--no-stack"]);
  expect([ran.exitCode, statuses(ran), ran.result.selection]).toEqual([
    0,
    "skip skip skip skip pass skip",
    { noStack: true },
  ]);
  expect(ran.result.actions.map(({ name }) => name)).toEqual(["lint"]);
});

test("a regression run goes on past a failure, whatever the policy", async () => {
  const dir = folder(manifest({ phases: actions(command("a", "false"), command("b", "true")) }));
  expect((await offline(dir)).action("b").status).toBe("skip");
  expect((await offline(dir, ["--run-class", "regression"])).action("b").status).toBe("pass");
});

test.each([
  ["a failed action", actions(command("a", "false")), "fail", 0],
  ["no failure", {}, "pass", 1],
  [
    "a failed action and a failed check",
    { ...actions(command("a", "false")), teardown: { assert: [{ type: "path_exists", path: "no" }] } },
    "fail",
    1,
  ],
  ["a failed setup", { setup: { steps: [{ run: "false" }] } }, "fail", 1],
])("a red run with %s", async (_, phases, verdict, exitCode) => {
  const ran = await offline(folder(manifest({ phases })), ["--run-class", "red"]);
  expect([ran.result.verdict, ran.exitCode]).toEqual([verdict, exitCode]);
});

test("a run in which every action is skipped could not tell", async () => {
  const ran = await offline(folder(manifest({ phases: actions(command("a", "true", { skip: "later" })) })));
  expect([ran.result.verdict, ran.exitCode]).toEqual(["skip", 3]);
});

test("a profile that needs more than there is errors before any step", async () => {
  const requires = { profiles: { huge: { mem: "900000g", cpu: "9000" } } };
  const dir = folder(manifest({ requires, phases: { setup: { steps: [{ run: "touch ran" }] } } }));
  const ran = await offline(dir, ["--profile", "huge"]);
  expect([ran.exitCode, existsSync(join(dir, "ran"))]).toEqual([3, false]);
  expect(ran.phase("setup").error).toMatch(/needs 900000g of memory.*needs 9000 CPUs/);
});

test("a missing secret stops setup before any step, under the profiles that require it", async () => {
  const requires = { secrets: [{ name: "BILLING", profiles: ["full"] }], profiles: { full: {} } };
  const dir = folder(manifest({ requires, phases: { setup: { steps: [{ run: "touch ran" }] } } }));
  const ran = await offline(dir, ["--profile", "full"]);
  expect([ran.exitCode, ran.check("allRequiredSecretsPresent").status, existsSync(join(dir, "ran"))]).toEqual([
    1,
    "fail",
    false,
  ]);
  expect((await offline(dir)).exitCode).toBe(0);
});

test("a manifest that needs Docker errors without an engine", async () => {
  const ran = await offline(
    folder({ ...manifest({ phases: { launch: { compose: true } } }), "compose.yaml": "services: {}" }),
  );
  expect([ran.exitCode, ran.phase("setup").status]).toEqual([3, "error"]);
  expect(existsSync(scratchOf(ran.result.slot))).toBe(false);
});

test.each([
  [["--profile", "nope"], /no profile "nope"/],
  [["--param", "nope=1"], /no parameter "nope"/],
  [["--only", "ok", "--only", "nope*"], /--only "nope\*" matches no action/],
  [["--tag", "nope"], /no action has the tag/],
  [["--slot", "../up"], /cannot be a slot/],
  [["--shard", "3/2"], /I\/N/],
  [["--nope"], /unknown option/],
])("%j is bad usage", async (args, message) => {
  const dir = folder(manifest());
  const { exitCode, json, stderr } = await testenvJson(dir, ["run", ...args], { env: noEngine });
  expect([exitCode, existsSync(join(dir, ".testenv/runs"))]).toEqual([2, false]);
  expect(json.error).toMatch(message);
  expect(stderr).toMatch(message);
});

test("children get parameters and a private TMPDIR, and none of the Action's inputs or tokens", async () => {
  const dir = folder(
    manifest({ params: { size: "small" }, phases: actions(command("env", "env > seen; echo {param.size} > size")) }),
  );
  const env = { INPUT_COMMAND: "run", INPUT_TOKEN: "a", ACTIONS_RUNTIME_TOKEN: "b", GITHUB_TOKEN: "c", OTHER: "d" };
  const { result } = await offline(dir, ["--param", "size=a=b"], env);
  expect(read(dir, "seen")).not.toMatch(/^(INPUT_|ACTIONS_RUNTIME_TOKEN|GITHUB_TOKEN)/m);
  expect(read(dir, "seen").split("\n")).toEqual(
    expect.arrayContaining(["OTHER=d", `TMPDIR=${scratchOf(result.slot)}/tmp`]),
  );
  expect([read(dir, "size"), result.params]).toEqual(["a=b\n", { size: "a=b" }]);
});

test("the result says which code was tested, and the run folder does not dirty it", async () => {
  const dir = folder();
  const specVersion = commit(dir, { "app/.testenv/manifest.yaml": Object.values(manifest())[0], file: "1" });
  const head = commit(dir, { file: "2" });
  const { result } = await offline(dir, ["app"]);
  expect(result).toMatchObject({
    commit: head,
    branch: "main",
    specVersion,
    dirty: false,
    manifest: "app/.testenv/manifest.yaml",
  });
  expect(git(dir, "status", "--porcelain")).toBe("");
  write(dir, { file: "3" });
  expect((await offline(dir, ["app", "--branch", "other"])).result).toMatchObject({ dirty: true, branch: "other" });
});

test("the connection manifest is there for the tests, and what it replaced is put back", async () => {
  const phases = (emit) => ({
    launch: { processes: { api: echoServer } },
    connection: { emit },
    ...actions(command("reads", `grep mcpServers ${emit}`)),
  });
  const dir = folder({ ...manifest({ phases: phases("settings.json") }), "settings.json": "mine" });
  expect([(await offline(dir)).exitCode, read(dir, "settings.json")]).toEqual([0, "mine"]);
  write(dir, manifest({ phases: phases("{slot}/deep/settings.json") }));
  expect((await offline(dir)).check("connectionManifestEmitted").status).toBe("pass");
  expect(readdirSync(dir).sort()).toEqual([".testenv", "settings.json"]);
});

test("old run folders are pruned, and the newest stay, as do the user's own", async () => {
  const dir = folder(manifest());
  const names = Array.from({ length: 30 }, () => unique("old"));
  for (const [age, name] of [...names, "mine"].entries()) {
    const result = { resultVersion: "testenv/v1/result", slot: names[age] ?? names[0], phases: [] };
    write(join(dir, ".testenv/runs", name), { "result.json": JSON.stringify(result, undefined, 2) });
    utimesSync(join(dir, ".testenv/runs", name), 1e9 - age, 1e9 - age);
  }
  const refused = await testenv(dir, ["run", "--slot", "mine"], { env: noEngine });
  expect([refused.exitCode, refused.stderr]).toEqual([2, expect.stringContaining("holds files that no run made")]);
  const { result } = await offline(dir);
  expect(readdirSync(join(dir, ".testenv/runs")).sort()).toEqual(["mine", result.slot, ...names.slice(0, 19)].sort());
});
