import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { run, testenv, testenvJson } from "../support/cli.js";
import { docker, startLive } from "../support/docker.js";
import { engineFront } from "../support/engine-front.js";
import { folder, unique } from "../support/repo.js";
import { assertionsOf, doing, idle, repo, said } from "./support.js";

const verdictOf = (outcome, name) => said(outcome.check("liveStackUnmodified"), outcome).replaceAll(name, "LIVE");
const named = (name, services) =>
  Object.fromEntries(
    Object.entries(services).map(([key, service]) => [key, { ...service, container_name: `${name}-${key}` }]),
  );

test("damage to the live stack is caught, also when it was undone", async () => {
  const name = unique("live");
  const [tag, other] = [`${name}:1`, `${name}:other`];
  await docker("tag", "testbox:1", tag);
  onTestFinished(() => docker("rmi", tag, other));
  const services = named(name, {
    a: { ...idle, image: tag },
    b: idle,
    c: idle,
    d: { ...idle, volumes: ["idle:/idle"] },
    e: { ...idle, init: true, restart: "always" },
  });
  const test = doing(
    `docker pause ${name}-a; docker unpause ${name}-a`,
    `docker restart -t 0 ${name}-b`,
    `docker exec -d ${name}-e kill 1`,
    `docker network connect bridge ${name}-c; docker network disconnect bridge ${name}-c`,
    `docker rm -f ${name}-d; docker volume rm ${name}_idle; docker volume create --label com.docker.compose.project=${name} --label com.docker.compose.volume=idle ${name}_idle`,
    `tar -cf - compose.yaml | docker import - ${other}; docker tag ${other} ${tag}; docker tag testbox:1 ${tag}`,
  );
  const teardown = { assert: [{ type: "live_stack_unmodified" }] };
  const { dir } = repo({ phases: { test, teardown } }, { "compose.yaml": { name, services, volumes: { idle: {} } } });
  await startLive(dir);

  const outcome = await run(dir);
  expect(verdictOf(outcome, name).replace("fail: in live project LIVE: ", "").split("; ").sort()).toEqual([
    "container LIVE-a was paused",
    "container LIVE-b was restarted",
    "container LIVE-c was rewired (network bridge)",
    "container LIVE-d was removed",
    "container LIVE-e exited just after a command was run in it",
    "image tag LIVE:1 was moved to another image and back",
    "volume LIVE_idle was replaced",
  ]);
  expect(outcome.assertion("live_stack_unmodified").status).toBe("fail");
  expect(outcome.exitCode).toBe(1);
});

test("traffic, health checks, execs, one-offs, bystanders, ignored services and crash loops raise no alarm", async () => {
  const name = unique("live");
  const services = named(name, {
    web: {
      image: "testbox:1",
      command: "httpd -f -p 80 -h /www",
      ports: ["127.0.0.1::80"],
      volumes: ["data:/data"],
      healthcheck: { test: "true", interval: "100ms" },
    },
    cron: idle,
    // Were it on the network that Compose inspects, Docker 28 might never remove that.
    broken: { image: "testbox:1", command: "false", restart: "always", network_mode: "none" },
    sick: {
      ...idle,
      init: true,
      restart: "always",
      volumes: ["./flags:/flags"],
      healthcheck: { test: "test ! -e /flags/ill || { rm /flags/ill; kill 1; }", interval: "100ms" },
    },
  });
  const test = doing(
    `docker exec ${name}-web touch /data/new`,
    "docker compose run --rm --no-deps cron true",
    `docker run --rm --network ${name}_default testbox:1 true`,
    `docker restart -t 0 ${name}-cron`,
    "touch flags/ill",
    `until docker inspect ${name}-sick | grep -q '"RestartCount": 1'; do sleep 0.1; done`,
  );
  test.actions.push({ name: "read", invoke: { http: "live-web/health" }, expect: { contains: "ok" } });
  const { dir } = repo(
    { live: { ignore: ["cron"] }, phases: { test } },
    { "compose.yaml": { name, services, volumes: { data: {} } } },
  );
  await startLive(dir);
  await expect
    .poll(async () => Number(await docker("inspect", "-f", "{{.RestartCount}}", `${name}-broken`)))
    .toBeGreaterThan(2);

  const outcome = await run(dir);
  expect(verdictOf(outcome, name)).toBe(
    "pass: in live project LIVE, no container, network or volume was removed or changed: " +
      "watched 3 containers, 2 networks, 1 volume and 1 image tag by events and snapshots, but not the data in them; " +
      "exited or restarted on its own: LIVE-broken, LIVE-sick; not watched: cron (live.ignore)",
  );
  expect(outcome.action("read").status).toBe("pass");
  expect(outcome.exitCode).toBe(0);
});

test("a live stack that only the compose file names is watched from before setup", async () => {
  const name = unique("live");
  const files = { "compose.yaml": { name, services: named(name, { db: idle }) } };
  await startLive(folder(files));
  const setup = { steps: [{ run: `docker restart -t 0 ${name}-db`, isolate: false }] };
  const outcome = await run(repo({ phases: { setup, launch: { compose: "compose.yaml" } } }, files).dir);
  expect(verdictOf(outcome, name)).toBe("fail: in live project LIVE: container LIVE-db was restarted");
});

test("a kept stack is not the live one, and its `down` sees what happened since `up`", async () => {
  const name = unique("live");
  const db = { ...idle, environment: { PASSWORD: "only-in-the-environment" } };
  const files = { "compose.yaml": { name, services: named(name, { db }) } };
  const { dir } = repo(
    { phases: { launch: { compose: "compose.yaml" }, test: doing("cp {slot_data_path}/../live-* .") } },
    files,
  );
  await startLive(dir);
  const { json: kept } = await testenvJson(dir, ["up"]);
  onTestFinished(() => testenv(dir, ["down", "--slot", kept.slot]));

  expect(verdictOf(await run(dir), name)).toMatch(/^pass: in live project LIVE, .*: watched 1 container/);
  expect(readFileSync(join(dir, "live-snapshot.json"), "utf8")).not.toContain(db.environment.PASSWORD);
  await docker("restart", "-t", "0", `${name}-db`);
  const down = await testenv(dir, ["down", "--slot", kept.slot]);
  expect(down.all).toContain(`container ${name}-db was restarted`);
  expect(down.exitCode).toBe(1);
});

test("finding no live stack is a pass that says how it was looked for, or an error when one is required", async () => {
  const [absent, required] = [repo({}), repo({ live: { project: unique("none"), required: true } })];
  const [found, missed] = await Promise.all([run(absent.dir), run(required.dir)]);
  expect(said(found.check("liveStackUnmodified"), found, absent.dir)).toBe(
    `pass: found no live stack: the engine has no container of a Compose project that is named like "${absent.name}", was started from . or another checkout, or has the stack's fixed names`,
  );
  expect(missed.check("liveStackUnmodified")).toMatchObject({
    status: "error",
    detail: expect.stringMatching(/^live.required is set/),
  });
  expect(missed.exitCode).toBe(3);
});

/** A socket to the real engine, and the URL that makes it drop the events stream, or every connection for good. */
async function unreliableEngine(drop) {
  const front = await engineFront({ path: join(folder(), "engine.sock") });
  const trigger = createServer((socket) => {
    if (drop === "all") front.close();
    else front.drop("/events");
    socket.resume().end("HTTP/1.1 204 No Content\r\n\r\n");
  });
  await new Promise((resolve) => trigger.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => trigger.close());
  const actions = [{ name: "drop", invoke: { http: `http://127.0.0.1:${trigger.address().port}/` } }];
  return { env: { DOCKER_HOST: front.host }, actions };
}

test("a lost events stream is an error", async () => {
  const { env, actions } = await unreliableEngine("events");
  const outcome = await run(repo({ phases: { test: { actions } } }).dir, [], { env });
  expect(verdictOf(outcome, "LIVE")).toMatch(/^error: the engine's events were lost/);
  expect(outcome.exitCode).toBe(3);
});

test("an engine that stops answering is an error, never 0 containers", async () => {
  const { env, actions } = await unreliableEngine("all");
  const assert = [
    { type: "containers_running", count: 0 },
    { type: "containers_remaining", count: 0 },
    { type: "ports_disjoint_from_live" },
    { type: "docker_project_name", pattern: "*" },
  ];
  const { dir } = repo({ phases: { test: { actions }, teardown: { assert } } });
  const outcome = await run(dir, [], { env });
  onTestFinished(() => testenv(dir, ["sweep", outcome.result.slot, "--yes"]));
  const unseen = expect.stringMatching(/^error: could not look: the Docker engine at .* does not answer/);
  expect(assertionsOf(outcome, "teardown")).toEqual(assert.map(() => unseen));
  expect(outcome.check("liveStackUnmodified").status).toBe("error");
});
