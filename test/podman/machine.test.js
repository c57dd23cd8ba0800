import { existsSync, readFileSync, realpathSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFailed, onTestFinished, test } from "vitest";
import { archiveTree } from "../../src/platforms/docker/checks/archive.js";
import { connectEngine } from "../../src/platforms/docker/engine/engine.js";
import { withHelper } from "../../src/platforms/docker/engine/helper.js";
import { EMPTY_TAR } from "../../src/platforms/docker/engine/images.js";
import { engineSees } from "../../src/platforms/docker/engine/visibility.js";
import { run, testenv, testenvJson } from "../support/cli.js";
import { docker, leftovers } from "../support/docker.js";
import { folder, unique } from "../support/repo.js";
import { box, SERVE, stackRepo, stoppedAt } from "../support/stack.js";

/** A machine with Podman and `docker-compose`, but no `docker` and no setting. */
function podmanOnly() {
  const bin = folder();
  symlinkSync(realpathSync(join(process.env.DOCKER_CONFIG, "cli-plugins/docker-compose")), join(bin, "docker-compose"));
  const others = process.env.PATH.split(":").filter((path) => !existsSync(join(path, "docker")));
  return { env: { PATH: [bin, ...others].join(":"), DOCKER_HOST: undefined, DOCKER_CONFIG: bin } };
}

const DONE = { condition: "service_completed_successfully" };
const alone = (script, more) => box(script, { network_mode: "none", ...more });

test("with no docker and no settings, a stack with an overlaid bind goes up, refuses checkpoint and reset, and is tested", async () => {
  const machine = podmanOnly();
  const services = {
    seed: alone("sleep 0.3; echo seeded >/data/row", { volumes: ["data:/data"] }),
    // Its start is prepared while it waits.
    report: alone("true", { depends_on: { seed: DONE } }),
    web: alone(SERVE, { volumes: ["data:/data", "./lib:/lib"], depends_on: { report: DONE } }),
  };
  const inWeb = "grep seeded /data/row && grep -q ' /lib .*metacopy=on' /proc/self/mountinfo && echo new >/lib/code";
  const actions = { exec: { invoke: { run: `! command -v docker && docker-compose exec web sh -c "${inWeb}"` } } };
  const phases = { launch: { compose: { files: "compose.yaml", binds: { "./lib": "copy" } }, checkpoint: true } };
  const files = { "lib/code": "old", "lib/large": "" };
  const dir = stackRepo({ services, volumes: { data: {} } }, { actions, phases, files });
  truncateSync(join(dir, "lib/large"), 250e6);
  onTestFailed(() => testenv(dir, ["down"]));

  const up = await testenvJson(dir, ["up"], machine);
  expect(up.exitCode, up.all).toBe(0);
  expect(JSON.stringify(up.json) + up.stderr).toContain("Podman cannot unpack an archive into a volume");
  const reset = await testenv(dir, ["reset"], machine);
  expect([reset.failed, reset.all]).toEqual([true, expect.stringContaining("Podman cannot put a volume's data back")]);
  for (const command of ["test", "down"]) {
    const { exitCode, all } = await testenv(dir, [command], machine);
    expect(exitCode, all).toBe(0);
  }
  expect(readFileSync(join(dir, "lib/code"), "utf8")).toBe("old");
  expect(await leftovers(up.json.slot)).toEqual([]);
});

test("doctor names Podman, and the command that starts a socket which is not there", async () => {
  const { env } = podmanOnly();
  const found = await testenv(folder(), ["doctor"], { env });
  expect(found.all).toMatch(/Podman [\d.]+ at unix:\/\/\/run\/podman\/podman.sock/);
  expect(found.all).toMatch(/Compose \d/);

  const CONTAINER_HOST = `unix://${folder()}/podman/podman.sock`;
  const { all } = await testenv(folder(), ["doctor"], { env: { ...env, CONTAINER_HOST } });
  expect(all).toContain(`Podman does not answer at ${CONTAINER_HOST}`);
  expect(all).toContain(`podman system service --time 0 ${CONTAINER_HOST}`);
});

test("with no timers, health checks still give their verdicts, to testenv and to a script's Compose", async () => {
  const checked = (test) => alone(SERVE, { healthcheck: { test, interval: "200ms", retries: 2 } });
  const wait = { run: "docker compose -p {slot}-own -f well.yaml up --wait" };
  const phases = { setup: { steps: [wait] }, await_ready: { earlyChecks: false } };
  const files = { "well.yaml": { services: { well: checked("true") } } };
  const services = {
    db: checked("true"),
    api: { ...checked("echo no database; false"), depends_on: { db: { condition: "service_healthy" } } },
  };
  const ran = await run(stackRepo({ services }, { phases, files }));

  expect(stoppedAt(ran), ran.stderr).toMatchObject({
    status: "fail",
    error: expect.stringContaining("service api is unhealthy"),
  });
  expect(ran.stdout).toContain("no database");
});

test("a service that crashes and is restarted is still a crash", async () => {
  const web = alone("until rm /tmp/end; do sleep 0.3; done 2>/dev/null; exit 7", { restart: "always" });
  const crash = {
    invoke: {
      run: "docker compose exec web touch /tmp/end; until docker inspect -f '{{.RestartCount}}' \"$COMPOSE_PROJECT_NAME-web-1\" | grep 1; do sleep 0.2; done",
    },
  };
  const ran = await run(stackRepo({ services: { web } }, { actions: { crash } }));
  expect([ran.exitCode, ran.stdout]).toEqual([1, expect.stringContaining("exited with code 7")]);
});

test("on a kept stack, each crash is reported once, with its exit code, and a signal is not", async () => {
  const script = "trap 'exit 143' TERM; until rm /tmp/end; do sleep 0.1; done 2>/dev/null; exit 7";
  const web = alone(script, { restart: "always", healthcheck: { test: "true" } });
  const ended = `docker inspect -f '{{.State.FinishedAt}}' "$COMPOSE_PROJECT_NAME-web-1" | grep -v ^0001`;
  const down = `docker compose exec -d web touch /tmp/end; until ${ended}; do :; done`;
  const actions = { crash: { invoke: { run: down } }, nothing: { invoke: { run: "true" } } };
  const dir = stackRepo({ services: { web } }, { actions });
  const { project } = (await testenvJson(dir, ["up"])).json;
  onTestFinished(() => testenv(dir, ["down"]));
  const restarts = (count) =>
    expect
      .poll(() => docker("inspect", "-f", "{{.State.Status}} {{.RestartCount}}", `${project}-web-1`))
      .toBe(`running ${count}`);
  const reasons = async (action) =>
    (await testenvJson(dir, ["test", "--only", action])).json.actions.flatMap(({ status, reason }) =>
      status === "fail" ? [reason] : [],
    );
  const crashed = [expect.stringContaining("service web exited with code 7")];

  expect(await reasons("crash")).toEqual(crashed);
  await restarts(1);
  expect(await reasons("nothing")).toEqual([]);
  await docker("exec", "-d", `${project}-web-1`, "kill", "1");
  await restarts(2);
  expect(await reasons("nothing")).toEqual([]);
  await docker("exec", "-d", `${project}-web-1`, "touch", "/tmp/end");
  await restarts(3);
  expect([await reasons("nothing"), await reasons("nothing")]).toEqual([crashed, []]);
});

test("the client lists a volume only by all its labels, and asks about a folder without making it", async () => {
  const engine = await connectEngine(process.env);
  onTestFinished(() => engine.close());
  const Name = unique("volume");
  await engine.volumes.create({ Name, Labels: { [Name]: "1" } });
  onTestFinished(() => engine.volumes.remove(Name));
  expect(await engine.volumes.list({ label: [`${Name}=1`] })).toHaveLength(1);
  expect(await engine.volumes.list({ label: [`${Name}=1`, "other"] })).toEqual([]);

  const [there, missing] = [folder(), join(folder(), "missing")];
  const mounting = withHelper(engine, {}, [{ Type: "bind", Source: missing, Target: "/data" }], async () => {});
  await expect(mounting).rejects.toThrow(`bind source path does not exist: ${missing}`);
  expect([await engineSees(engine, there), await engineSees(engine, missing), existsSync(missing)]).toEqual([
    true,
    false,
    false,
  ]);
});

test("an archive holds and names its files as Docker's does, and none is put where it would miss its mount", async () => {
  const engine = await connectEngine(process.env);
  onTestFinished(() => engine.close());
  const long = "x".repeat(120);
  const Source = folder({ "sub/a": "first", [`sub/${long}`]: "second", "dev/proc/b": "third", sys: "fourth" });
  const mounts = Object.entries({ "/data": "", "/sub": "sub", "/file": "sys" }).map(([Target, part]) => ({
    Type: "bind",
    Source: join(Source, part),
    Target,
    ReadOnly: true,
  }));
  await withHelper(engine, {}, mounts, async (id) => {
    const filesAt = async (path) => {
      const files = {};
      for await (const entry of archiveTree(engine, id, path))
        if (entry.content) files[entry.path] = await text(entry.content);
      return files;
    };
    expect(await filesAt("/data")).toEqual({
      "sub/a": "first",
      [`sub/${long}`]: "second",
      "dev/proc/b": "third",
      sys: "fourth",
    });
    expect(await filesAt("/file")).toEqual({ "": "fourth" });
    expect(await filesAt("/sub")).toEqual({ a: "first", [long]: "second" });
    expect(await filesAt("/data/sub/.")).toEqual({ a: "first", [long]: "second" });
    await expect(engine.containers.putArchive(id, "/", EMPTY_TAR)).rejects.toThrow("Podman cannot put");
  });
});
