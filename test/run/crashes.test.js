import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { looksLikeJob } from "../../src/platforms/docker/containers/settling.js";
import { gate, pullRequest, withActions } from "../gate/pipeline/project.js";
import { noEngine, run, testenv, testenvJson } from "../support/cli.js";
import { installPackage } from "../support/consumer.js";
import { docker } from "../support/docker.js";
import { engineFront } from "../support/engine-front.js";
import { folder, git, manifest, unique, write } from "../support/repo.js";
import { box, echoServer, stackRepo, stoppedAt, warnings } from "../support/stack.js";
import { isRunning, remains, written } from "../support/traces.js";

/** Idles until /die is there, and then exits with this code, once. */
const mortal = (code, more) =>
  box(`trap 'exit 1' TERM; until rm /die 2>/dev/null; do sleep 0.1; done; echo last words; exit ${code}`, {
    healthcheck: { test: "true", interval: "1s" },
    ...more,
  });
const container = (service) => `{project}-${service}-1`;
const kill = (service) => `docker exec ${container(service)} touch /die; docker wait ${container(service)}`;
const failures = ({ actions }) => actions.filter(({ status }) => status !== "pass");

test("a crash during the tests is a failed test with its log; a stop, a kill and mayFail are not", async () => {
  const services = {
    worker: mortal(3),
    looping: mortal(4, { restart: "unless-stopped" }),
    stopped: mortal(0, { restart: "always" }),
    killed: mortal(0),
    signalled: box("sleep infinity", { init: true }),
    spared: mortal(5),
  };
  const restarted = `[ $(docker inspect -f '{{.RestartCount}}' ${container("looping")}) = 1 ]`;
  const script = [
    kill("worker"),
    kill("spared"),
    `docker exec ${container("looping")} touch /die; until ${restarted}; do sleep 0.1; done`,
    `docker compose stop stopped; docker kill ${container("killed")}`,
    `docker exec ${container("signalled")} kill 1; docker wait ${container("signalled")}`,
    "touch die; until [ -e died ]; do sleep 0.1; done; kill $(cat pid); sleep 0.5",
  ];
  const processes = {
    side: { run: "until [ -e die ]; do sleep 0.1; done; echo gone; touch died; exit 6" },
    ended: { run: "echo $$ > pid; exec sleep 1000" },
  };
  const dir = stackRepo(
    { services },
    {
      actions: { chaos: { invoke: { run: script.join("\n") } } },
      phases: { launch: { compose: true, processes, mayFail: ["spared"] } },
    },
  );
  const ran = await run(dir);
  const crashes = failures(ran.result).map(({ name, reason, logTail }) => [name, reason.split(";")[0], logTail?.text]);
  expect(crashes.sort(), ran.stderr).toEqual([
    ["service looping does not crash", "service looping exited with code 4", "last words"],
    ["service side does not crash", "service side exited with code 6", "gone"],
    ["service worker does not crash", "service worker exited with code 3", "last words"],
  ]);
  expect(warnings(ran)).toContain("service spared exited with code 5, which launch.mayFail allows");
  expect([ran.exitCode, ran.phase("teardown").status]).toEqual([1, "pass"]);
});

test("a crash and a kill are told apart however late their events come, and a crash before the tests is none", async () => {
  const restart = "always";
  const services = {
    looping: mortal(4, { restart }),
    signalled: box("sleep infinity", { init: true, restart, healthcheck: { test: "true" } }),
    recovered: box("[ -e /tried ] || { touch /tried; exit 1; }; touch /up; sleep infinity", {
      restart,
      healthcheck: { test: "test -e /up", interval: "100ms", retries: 1000 },
    }),
  };
  const restarted = (name) => `until docker inspect -f '{{.RestartCount}}' ${container(name)} | grep 1; do :; done`;
  const script = [
    `docker exec ${container("looping")} touch /die; docker exec ${container("signalled")} kill 1`,
    ...["looping", "signalled"].map(restarted),
  ];
  const dir = stackRepo({ services }, { actions: { chaos: { invoke: { run: script.join("\n") } } } });
  const front = await engineFront({ path: join(folder(), "engine.sock"), eventsLateMs: 1000 });
  const ran = await run(dir, [], { env: { DOCKER_HOST: front.host } });
  const reasons = failures(ran.result).map(({ reason }) => reason.split(";")[0]);
  expect(reasons, ran.stderr).toEqual(["service looping exited with code 4"]);
});

test("a one-shot that succeeds after a restart, before the stack is ready, is only a warning", async () => {
  const secondTry = box("[ -e /tried ] || { touch /tried; exit 1; }", { restart: "on-failure" });
  const services = { seed: secondTry, migrate: secondTry, api: mortal(0) };
  services.api.depends_on = { migrate: { condition: "service_completed_successfully" } };
  const ran = await run(stackRepo({ services }, { actions: { nothing: { invoke: { run: "true" } } } }));
  expect([ran.exitCode, failures(ran.result)]).toEqual([0, []]);
  expect(warnings(ran)).toContain("service seed crashed, and was restarted (restarts: 1)");
});

test("a worker that dies a while after its start is seen, however quick the tests are", async () => {
  const restart = "unless-stopped";
  const stackOf = (worker) =>
    stackRepo({ services: { worker } }, { actions: { nothing: { invoke: { run: "true" } } } });
  const [dying, recovering] = await Promise.all([
    run(stackOf(box("sleep 1.5; exit 1"))),
    run(stackOf(box("[ -e /tried ] || { touch /tried; sleep 1.5; exit 1; }; while sleep 1; do :; done", { restart }))),
  ]);
  expect([dying.exitCode, stoppedAt(dying)?.error]).toEqual([1, expect.stringContaining("worker exited with code 1")]);
  expect([recovering.exitCode, warnings(recovering)]).toEqual([
    0,
    ["service worker crashed, and was restarted (restarts: 1)"],
  ]);
});

test("a retry of a crash runs every action again", async () => {
  const once = `[ -e tried ] || { touch tried; ${kill("worker")}; }`;
  const dir = stackRepo({ services: { worker: mortal(3) } }, { actions: { once: { invoke: { run: once } } } });
  const ran = await run(dir, ["--retries", "1"]);
  expect(ran.action("service worker does not crash").attempts.map(({ status }) => status)).toEqual(["fail", "pass"]);
});

test("to the gate, a crash that the base has too is known, a new one blocks, and one that is gone is fixed", async () => {
  const launch = { processes: { worker: { run: "sh worker.sh" } } };
  const files = (worker) => ({
    ...withActions({ wait: "sleep 0.5" }, { phases: { launch }, gate: { attempts: 2, repeatBudget: 0 } }),
    "worker.sh": worker,
  });
  const [healthy, broken] = ["sleep 1000", "echo 'error: no queue'; exit 1"];
  const judged = async (base, change) => {
    const { exitCode, classes } = await gate(pullRequest(files(base), { "worker.sh": change }).dir);
    return [exitCode, classes["service worker does not crash"]];
  };
  expect(await judged(broken, `${broken} # edited`)).toEqual([0, "known-failure"]);
  expect(await judged(broken, "echo 'error: no table'; exit 1")).toEqual([1, "regression"]);
  expect(await judged(healthy, broken)).toEqual([1, expect.stringMatching(/regression|new-failure/)]);

  const { dir } = pullRequest(files(broken), { "worker.sh": healthy });
  const corpus = ["--corpus", folder()];
  git(dir, "switch", "-q", "main");
  await gate(dir, corpus);
  git(dir, "switch", "-q", "change");
  expect((await gate(dir, corpus)).classes["service worker does not crash"]).toBe("fixed");
});

test("on a kept stack, test fails for a crash between commands, and down for one that no test reported", async () => {
  const dir = stackRepo(
    { services: { first: mortal(3), second: mortal(4), stopped: mortal(0) } },
    { actions: { stop: { invoke: { run: "docker compose stop stopped" } } } },
  );
  const { slot, project } = (await testenvJson(dir, ["up"])).json;
  onTestFinished(() => testenv(dir, ["sweep", slot, "--yes"]));
  const crash = async (service) => {
    await docker("exec", `${project}-${service}-1`, "touch", "/die");
    await docker("wait", `${project}-${service}-1`);
  };
  expect((await testenv(dir, ["test"])).exitCode).toBe(0);
  await crash("first");
  expect(failures((await testenvJson(dir, ["test"])).json)).toMatchObject([{ name: "service first does not crash" }]);
  await crash("second");
  const { exitCode, json } = await testenvJson(dir, ["down"]);
  expect([exitCode, json.phases.at(-1).error, await remains(slot)]).toEqual([
    1,
    "service second exited with code 4",
    [],
  ]);
});

test("deployStack's destroy rejects after a crash", async () => {
  const api = { run: "until [ -e die ]; do sleep 0.1; done; echo last words; exit 6" };
  const dir = folder(manifest({ phases: { launch: { processes: { api } } } }));
  installPackage(dir);
  write(dir, {
    "suite.js": `import { deployStack } from "@horus/testenv/testing";
      const stack = await deployStack({ dir: "." });
      await stack.exec("api", "touch die");
      while (await stack.assertLive("api", { status: "running" }).then(() => true, () => false));
      await stack.destroy();`,
  });
  const { stderr } = await execa("node", ["suite.js"], { cwd: dir, reject: false, env: noEngine });
  expect(stderr).toMatch(/service api exited with code 6.*last words/s);
});

test("await_ready.jobs are waited for, whatever their names, and a misspelt one is named", async () => {
  const services = { worker: box("sleep 2; echo broke; exit 7") };
  const processes = { loader: { run: "sleep 1; touch loaded" } };
  const actions = [{ name: "loaded", invoke: { run: "test -e loaded" } }];
  const onHost = (jobs) =>
    folder(manifest({ phases: { launch: { processes }, await_ready: { jobs }, test: { actions } } }));
  expect(
    stoppedAt(await run(stackRepo({ services }, { phases: { await_ready: { jobs: ["worker"] } } }))),
  ).toMatchObject({
    error: "service worker exited with code 7",
    logTail: { text: "broke" },
  });
  expect((await run(onHost(["loader"]), [], { env: noEngine })).exitCode).toBe(0);
  expect(stoppedAt(await run(onHost(["laoder"]), [], { env: noEngine })).error).toContain('did you mean "loader"');
});

test("a job's name is told by whole words, and init writes it down", async () => {
  const names = ["db-migrate", "dbSeed", "alembic", "immigration-api", "creator", "seedbox", "migration-worker"];
  expect(names.filter((name) => looksLikeJob(name, []))).toEqual(["db-migrate", "dbSeed", "alembic"]);
  const dir = folder({ "compose.yaml": { services: { "db-migrate": box("true"), creator: box("true") } } });
  await testenv(dir, ["init", "--no-workflow"]);
  expect((await execa("cat", [join(dir, ".testenv/manifest.yaml")])).stdout).toContain("jobs: [ db-migrate ]");
  expect((await testenv(dir, ["validate"])).exitCode).toBe(0);
});

test("tests that fail while the engine is away are errors", async () => {
  const front = await engineFront({ path: join(folder(), "engine.sock") });
  const held = "echo $$ > held; until [ -e back ]; do sleep 0.1; done; exit 1";
  const dir = stackRepo({ services: { worker: mortal(0) } }, { actions: { held: { invoke: { run: held } } } });
  const running = run(dir, [], { env: { DOCKER_HOST: front.host } });
  await written(dir, "held");
  front.drop("");
  write(dir, { back: "" });
  const ran = await running;
  expect([ran.exitCode, ran.phase("test").status, ran.action("held").status]).toEqual([3, "error", "error"]);
});

test.runIf(process.platform === "linux")("a process that turns itself into a daemon ends with the run", async () => {
  // Node passes on no open file, and the child has neither our group nor, soon, a parent.
  const daemon = `node -e 'const c = require("child_process").spawn("sleep", ["1000"], { detached: true, stdio: "ignore" }); c.unref(); console.log(c.pid)' > pid`;
  const dir = folder(
    manifest({
      phases: {
        launch: { processes: { api: { run: daemon } } },
        test: { actions: [{ name: "up", invoke: { run: "until [ -s pid ]; do sleep 0.1; done; sleep 0.3" } }] },
      },
    }),
  );
  expect((await run(dir, [], { env: noEngine })).exitCode).toBe(0);
  expect(isRunning(Number(await written(dir, "pid")))).toBe(false);
});

test("with steps beside processes and no engine, the ports are still checked", async () => {
  const launch = { steps: [{ run: `echo ${unique("step")}` }], processes: { api: echoServer } };
  const ran = await run(folder(manifest({ phases: { launch } })), [], { env: noEngine });
  expect(ran.check("fullyProjectedPorts")).toMatchObject({
    status: "pass",
    detail: expect.stringContaining("process api"),
  });
});
