import { chmodSync, existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { sweep } from "../../src/ownership/sweep.js";
import { noEngine, run, testenv, testenvJson } from "../support/cli.js";
import { docker, leftovers, listImages } from "../support/docker.js";
import { engineFront } from "../support/engine-front.js";
import { testenvAsPlainUser } from "../support/plain-user.js";
import { folder, manifest, unique } from "../support/repo.js";
import { webService } from "../support/stack.js";
import { isRunning, remains, scratchOf, written } from "../support/traces.js";

const launch = { compose: true };
const action = (run, more) => ({ actions: [{ name: "act", invoke: { run, ...more } }] });
const repo = (services, phases, more) =>
  folder({ ...manifest({ phases: { launch, ...phases } }), "compose.yaml": { services }, ...more });

test("runs that fail at launch leave no network", async () => {
  const dir = repo({ web: { image: "testbox:1", command: ["/no/such/program"] } });
  const stem = unique("failed");
  const verdicts = [];
  const worker = async (lane) => {
    for (let turn = 0; turn < 2; turn++)
      verdicts.push((await run(dir, ["--slot", `${stem}-${lane}${turn}`])).phase("launch").status);
  };
  await Promise.all([0, 1, 2, 3].map(worker));
  expect(verdicts).toEqual(Array(8).fill("fail"));
  expect(await leftovers(stem)).toEqual([]);
});

test("once containers run, their network's endpoints are never listed, which can leave Docker 28 unable to remove it", async () => {
  const seed = { image: "testbox:1", command: "touch /data/seeded", volumes: ["/data"] };
  const web = { ...webService, depends_on: { seed: { condition: "service_completed_successfully" } } };
  const { host, heard } = await engineFront({ path: join(folder(), "engine.sock") });
  const env = { DOCKER_HOST: host, TESTENV_CHECKPOINTS: join(folder(), "store") };
  const { result } = await run(repo({ seed, web }, { launch: { compose: true, checkpoint: true } }), [], { env });
  const [, afterStart] = heard.join("").split(/POST \S+\/start (.*)/s);
  expect([result.verdict, result.checkpoint.status]).toEqual(["pass", "saved"]);
  expect(afterStart.match(/\b[A-Z]+(?= \S*\/networks\/(?!bridge))/g)).toEqual(["DELETE"]);
});

test("services in a profile, anonymous volumes and built images are removed too", async () => {
  const services = { tool: { build: ".", command: "sleep 1000", profiles: ["tools"], volumes: ["/anonymous"] } };
  const name = `docker inspect -f '{{range .Mounts}}{{.Name}}{{end}} {{.Image}}' $(docker ps -q -f label=dev.testenv.slot={slot}) > made`;
  const dir = repo(
    services,
    { launch: { compose: { profiles: ["tools"] } }, test: action(name) },
    { Dockerfile: "FROM testbox:1\nENV A=1\n" },
  );
  const { result, exitCode } = await run(dir);
  const [volume, image] = (await written(dir, "made")).split(" ");
  expect([exitCode, volume.length, await remains(result.slot)]).toEqual([0, 64, []]);
  expect(await docker("volume", "ls", "-q")).not.toContain(volume);
  expect(await listImages("-aq", "--no-trunc")).not.toContain(image);
});

test("what a root container wrote is removed for a user who is not root", async () => {
  const services = {
    writer: {
      image: "testbox:1",
      command: "sh -c 'mkdir -p /out/a/b && touch /out/a/b/c && chmod 700 /out/a'",
      volumes: ["./out:/out"],
    },
  };
  const dir = repo(services, {}, { "out/.gitkeep": "" });
  for (const path of [dir, join(dir, ".testenv")]) chmodSync(path, 0o777);
  const { stdout, exitCode, all } = await testenvAsPlainUser(dir, ["run", "--json"]);
  expect(exitCode, all).toBe(0);
  const { slot } = JSON.parse(stdout);
  expect(statSync(join(dir, ".testenv/runs", slot)).uid).not.toBe(0);
  expect(await remains(slot)).toEqual([]);
});

test("a sweep leaves a running run and a kept stack alone, and their slots are refused", async () => {
  const dir = repo({ web: webService }, { test: action("echo > held; until [ -e go ]; do sleep 0.1; done") });
  const [running, kept] = [unique("running"), unique("kept")];
  onTestFinished(() => testenv(dir, ["sweep", kept, "--yes"]));
  const child = run(dir, ["--slot", running]);
  await Promise.all([testenv(dir, ["up", "--slot", kept]), written(dir, "held")]);

  const { json } = await testenvJson(dir, ["sweep"]);
  expect(json.spared).toEqual(
    expect.arrayContaining([
      { slot: running, state: "alive" },
      { slot: kept, state: "kept" },
    ]),
  );
  await testenv(dir, ["sweep", "--yes"]);
  expect((await testenv(dir, ["sweep", running, "--yes"])).exitCode).toBe(1);
  // With another temp folder only the engine can tell that the slot is taken.
  for (const env of [{}, { TMPDIR: folder() }]) {
    expect(await testenv(dir, ["run", "--slot", kept], { env })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("is in use"),
    });
  }
  for (const slot of [running, kept])
    expect(await docker("ps", "-q", "-f", `label=dev.testenv.slot=${slot}`)).not.toBe("");
  await execa("touch", ["go"], { cwd: dir });
  expect((await child).exitCode).toBe(0);
  expect((await testenv(dir, ["sweep", kept, "--yes"])).exitCode).toBe(0);
  expect(await remains(kept)).toEqual([]);
});

/** A run that was killed after its watchdog. */
async function abandoned(dir, env) {
  rmSync(join(dir, "held"), { force: true });
  const slot = unique("dead");
  const child = testenv(dir, ["run", "--slot", slot], { env });
  const pid = Number(await written(dir, "held"));
  const { stdout } = await execa("ps", ["-A", "-ww", "-o", "pid=,ppid=,args="]);
  const [, watchdog] = new RegExp(`^ *(\\d+) +${child.pid} .*__watchdog`, "m").exec(stdout);
  process.kill(Number(watchdog), "SIGKILL");
  child.kill("SIGKILL");
  await child;
  return { slot, pid };
}

test("when the watchdog died too, the next run removes the rest", async () => {
  const { slot, pid } = await abandoned(repo({ web: webService }, { test: action("echo $$ > held; exec sleep 1000") }));
  expect((await run(folder(manifest()))).exitCode).toBe(0);
  // Another test's run may have begun the same sweep first.
  await expect.poll(() => remains(slot)).toEqual([]);
  expect(isRunning(pid)).toBe(false);
});

test("a sweep just after kill -9 lets the watchdog run the teardown steps", async () => {
  const teardown = { steps: [{ run: "sleep 2; echo done > torn" }] };
  const dir = repo({ web: webService }, { test: action("echo > held; exec sleep 1000"), teardown });
  const slot = unique("dead");
  const child = testenv(dir, ["run", "--slot", slot]);
  await written(dir, "held");
  child.kill("SIGKILL");
  await testenv(dir, ["sweep", slot, "--yes"]);
  expect(readFileSync(join(dir, "torn"), "utf8")).toBe("done\n");
});

test("a stack that `up` keeps while a sweep waits for the engine is not taken for a dead run's", async () => {
  const steps = [{ run: "echo > held; until [ -e go ]; do sleep 0.1; done" }];
  const [dir, slot] = [folder(manifest({ phases: { setup: { steps } } })), unique("late")];
  const child = testenv(dir, ["up", "--slot", slot], { env: noEngine });
  onTestFinished(() => testenv(dir, ["sweep", slot, "--yes"]));
  await written(dir, "held");
  const slow = {
    labelledSlots: async () => [],
    listOwned: async () => [],
    async markedRuns() {
      await execa("touch", ["go"], { cwd: dir });
      await child;
      return [];
    },
  };
  const { spared } = await sweep([slow], undefined, { remove: false });
  expect(spared).toContainEqual({ slot, state: "kept" });
});

test("sweep needs only the markers, and removes nothing without --yes", async () => {
  const dir = repo({ web: webService });
  const slot = unique("marked");
  await testenv(dir, ["up", "--slot", slot]);
  const timer = Number(
    readFileSync(join(scratchOf(slot), "groups"), "utf8")
      .trim()
      .split("\n")
      .at(-1)
      .split("\t")[0],
  );
  process.kill(-timer, "SIGKILL");
  rmSync(scratchOf(slot), { recursive: true });
  const { json } = await testenvJson(dir, ["sweep", slot]);
  expect(json.runs[0].things.map((thing) => thing.split(" ")[0])).toEqual(
    expect.arrayContaining(["container", "network", "marker"]),
  );
  expect(await remains(slot)).not.toEqual([]);
  expect((await testenv(dir, ["sweep", slot, "--yes"])).exitCode).toBe(0);
  expect(await remains(slot)).toEqual([]);
});

test("a folder under a slot's name is removed only when its record is that run's", async () => {
  const slot = unique("again");
  const TMPDIR = folder({ [`testenv-${slot}/mine`]: "" });
  await testenv(TMPDIR, ["sweep", slot, "--yes"], { env: { TMPDIR } });
  expect(existsSync(join(TMPDIR, `testenv-${slot}/mine`))).toBe(true);

  // What a reboot leaves of a run: its marker, but no folder.
  const lease = { owner: { pid: 1 }, expiresAt: "2020-01-01T00:00:00Z", kept: false, scratch: scratchOf(slot) };
  const labels = [`slot=${slot}`, "role=marker", `lease=${JSON.stringify(lease)}`];
  await docker("volume", "create", ...labels.map((it) => `--label=dev.testenv.${it}`), `testenv-${slot}.marker`);
  const { exitCode, stderr } = await testenv(folder(manifest()), ["run", "--slot", slot]);
  expect([exitCode, await remains(slot)], stderr).toEqual([0, []]);
});

test("a teardown that cannot remove something is an error that lists it, and spares its stranger", async () => {
  const [stranger, slot] = [unique("stranger"), unique("stuck")];
  const dir = repo(
    { web: { ...webService, volumes: ["data:/data"] } },
    {
      test: action(
        `docker create --name ${stranger} -v "$(docker volume ls -q -f name={project}_data)":/data testbox:1 true`,
        { isolate: false },
      ),
    },
    { "compose.override.yaml": { volumes: { data: {} } } },
  );
  const ran = await run(dir, ["--slot", slot]);
  await docker("rm", stranger);
  expect([ran.exitCode, ran.phase("teardown").status]).toEqual([3, "error"]);
  expect(ran.phase("teardown").error).toMatch(/What remains:\n- volume \S+_data \(/);
  await testenv(dir, ["sweep", slot, "--yes"]);
  await expect.poll(() => remains(slot)).toEqual([]);
});

test("a teardown that cannot look is an error, never a clean stack", async () => {
  const dir = repo({ web: webService }, { test: action("echo > held; until [ -e go ]; do sleep 0.1; done") });
  const front = await engineFront({ path: join(dir, "engine.sock") });
  const env = { DOCKER_HOST: front.host };
  const running = run(dir, [], { env });
  await written(dir, "held");
  front.close();
  await execa("touch", ["go"], { cwd: dir });
  const ran = await running;
  expect([ran.exitCode, ran.phase("teardown").status]).toEqual([3, "error"]);
  expect(ran.phase("teardown").error).toContain("could not look");
  await testenv(dir, ["sweep", ran.result.slot, "--yes"]);
  await expect.poll(() => remains(ran.result.slot)).toEqual([]);
});
