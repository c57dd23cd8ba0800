import { expect, test } from "vitest";
import { run } from "../../support/cli.js";
import { engineFront } from "../../support/engine-front.js";
import { box, SERVE, SLOW_CHECK, stackRepo, warnings } from "../../support/stack.js";

const get = (target) => ({ invoke: { http: target }, expect: { contains: "ok" } });
const healthy = (service) => ({ [service]: { condition: "service_healthy" } });

/** Over TCP the engine's processes are taken to be elsewhere, as they are with Docker Desktop. */
const VIEWS = [
  ["through the host's /proc", async () => ({})],
  ["without the host's /proc", async () => ({ DOCKER_HOST: (await engineFront()).host })],
];

test("no action runs before one-shots have finished, and a crash under a restart policy is waited out", async () => {
  const data = { volumes: ["data:/data"] };
  const crashOnce = "[ -e /crashed ] || { touch /crashed; exit 1; }";
  const dir = stackRepo(
    {
      services: {
        task: box("sleep 1; touch /data/task", data),
        seed: box("sleep 5; touch /data/seed", data),
        shaky: box(`${crashOnce}; ${SERVE}`, { ports: ["8080"], restart: "always", ...data }),
        idle: box("sleep infinity"),
      },
      volumes: { data: {} },
    },
    { actions: { done: { invoke: { service: "shaky", run: "ls /data/task /data/seed" } }, up: get("shaky/health") } },
  );
  const ran = await run(dir);
  expect(ran.result.verdict, ran.stderr).toBe("pass");
  expect(warnings(ran)).toEqual(["service shaky crashed, and was restarted (restarts: 1)"]);
});

test.each(VIEWS)("no action runs before a late server listens, nor reaches a decoy on ::1, %s", async (_, envOf) => {
  const decoy = `require("http").createServer((_, to) => to.end("decoy")).listen({late_port}, "::1")`;
  const dir = stackRepo(
    { services: { late: box(`sleep 3; ${SERVE}`, { ports: ["8080"] }) } },
    {
      phases: { setup: { steps: [{ run: `node -e '${decoy}' >/dev/null 2>&1 &` }] } },
      actions: { late: get("late/health") },
    },
  );
  const ran = await run(dir, [], { env: await envOf() });
  expect(ran.result.verdict, ran.stderr).toBe("pass");
});

test.each(VIEWS)(
  "dependants start long before the engine's first check, but not into a first-time init, %s",
  async (_, envOf) => {
    const initOn = (address, seconds) =>
      box(`httpd -f -p ${address}:8080 -h /www & sleep ${seconds}; kill $!; sleep 1; touch /www/final; ${SERVE}`, {
        healthcheck: SLOW_CHECK,
      });
    const client = (server) => box(`wget -qO- http://${server}:8080/final`, { depends_on: healthy(server) });
    const dir = stackRepo({
      services: {
        // As the official database images do it: out of the network's reach, for however long it takes.
        hidden: initOn("127.0.0.1", 4),
        exposed: initOn("0.0.0.0", 1),
        worker: box("touch /up; exec sleep 3600", { healthcheck: { test: ["CMD", "ls", "/up"], interval: "1h" } }),
        first: client("hidden"),
        second: client("exposed"),
      },
    });
    const ran = await run(dir, [], { env: await envOf() });
    expect(ran.result.verdict, ran.stderr).toBe("pass");
    const order = ran.result.events.filter(({ type }) => type.startsWith("service.")).map(({ message }) => message);
    expect(order.filter((message) => /hidden|first/.test(message))).toEqual([
      "starting hidden",
      "hidden is ready",
      "starting first",
      "first is ready",
    ]);
  },
);

test("an image with no shell is built, awaited and tested, and only a command in it fails", async () => {
  const bare = { build: ".", ports: ["8080"], command: ["httpd", "-f", "-p", "8080", "-h", "/www"] };
  const late = { ...bare, command: ["busybox", "sh", "-c", `sleep 6; ${SERVE}`] };
  const healthcheck = { test: ["CMD", "wget", "-qO-", "http://127.0.0.1:8080/health"], interval: "1h" };
  const dir = stackRepo(
    { services: { bare: { ...bare, healthcheck }, late, plain: box("true") } },
    {
      files: { Dockerfile: 'FROM testbox:1\nRUN ["rm", "/bin/sh", "/bin/cat"]\n' },
      actions: { request: get("late/health"), command: { invoke: { service: "bare", run: "true" } } },
    },
  );
  const ran = await run(dir, [], { env: { DOCKER_HOST: (await engineFront()).host } });
  expect(ran.action("request").status, ran.stderr).toBe("pass");
  expect(ran.action("command").reason).toContain("cannot run a command in service bare: its image has no sh");
  expect(ran.result.images).toEqual([
    { name: expect.stringMatching(/-bare$/), built: true, createdAt: expect.any(String) },
    { name: expect.stringMatching(/-late$/), built: true, createdAt: expect.any(String) },
    { name: "testbox:1", built: false, createdAt: expect.any(String) },
  ]);
});

test("a dependency that is not required may fail, with a warning", async () => {
  const depends_on = {
    sick: { condition: "service_healthy", required: false },
    broken: { condition: "service_completed_successfully", required: false },
  };
  const dir = stackRepo({
    services: {
      sick: box("sleep 3600", { healthcheck: { test: "false", interval: "200ms", retries: 1 } }),
      broken: box("exit 4"),
      web: box(SERVE, { depends_on }),
    },
  });
  const ran = await run(dir);
  expect(ran.result.verdict, ran.stderr).toBe("pass");
  expect(warnings(ran).sort()).toEqual([
    "service broken exited with code 4; it is not required, so the run goes on",
    "service sick is unhealthy: its health check kept failing; it is not required, so the run goes on",
  ]);
});
