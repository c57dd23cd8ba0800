import { expect, test } from "vitest";
import { run } from "../../../support/cli.js";
import { engineFront } from "../../../support/engine-front.js";
import { box, SERVE, SLOW_CHECK, stackRepo, stoppedAt, warnings } from "../../../support/stack.js";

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
    const initOn = (address, seconds, init) =>
      box(`httpd -f -p ${address}:8080 -h /www & sleep ${seconds}; kill $!; sleep 1; touch /www/final; ${SERVE}`, {
        healthcheck: SLOW_CHECK,
        init,
      });
    const worker = (init) =>
      box("touch /up; exec sleep 3600", { healthcheck: { test: ["CMD", "ls", "/up"], interval: "1h" }, init });
    const client = (server) => box(`wget -qO- http://${server}:8080/final`, { depends_on: healthy(server) });
    const dir = stackRepo({
      services: {
        // As the official database images do it: out of the network's reach, for however long it takes.
        hidden: initOn("127.0.0.1", 4),
        exposed: initOn("0.0.0.0", 1),
        wrapped: initOn("0.0.0.0", 1.5, true),
        worker: worker(),
        wrappedWorker: worker(true),
        loop: box("while :; do touch /beat; sleep 1; done", { healthcheck: { test: "ls /beat", interval: "1h" } }),
        first: client("hidden"),
        second: client("exposed"),
        third: client("wrapped"),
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

test("a sidecar's port is not taken for the port of a server that is still initialising", async () => {
  const initialising = "httpd -f -p 127.0.0.1:8080 -h /www & sleep 5; kill $!; touch /www/final; sleep 0.2";
  const healthcheck = { ...SLOW_CHECK, interval: "8s" };
  const dir = stackRepo({
    services: {
      db: box(`${initialising}; ${SERVE}`, { healthcheck }),
      exporter: box("exec httpd -f -p 9187", { network_mode: "service:db", restart: "always" }),
      app: box("wget -qO- http://db:8080/final", { depends_on: healthy("db") }),
    },
  });
  const ran = await run(dir);
  expect(ran.result.verdict, ran.stderr).toBe("pass");
});

test("a check that cannot run twice at once passes, and one that hangs is ended", async () => {
  const locking = { test: "mkdir /lock || exit 1; sleep 5; rmdir /lock", interval: "2s", retries: 1 };
  const hanging = { test: ["CMD", "sh", "-c", "! mkdir /once || sleep 999"], interval: "1h", timeout: "2s" };
  const dir = stackRepo(
    { services: { locks: box(SERVE, { healthcheck: locking }), hangs: box(SERVE, { healthcheck: hanging }) } },
    { actions: { ended: { invoke: { service: "hangs", run: "! ps | grep 'sleep [9]99'" } } } },
  );
  const ran = await run(dir);
  expect(ran.result.verdict, ran.stderr).toBe("pass");
});

test.each(VIEWS)(
  "a check that waits for its server keeps its words, hides them, and leaves no process, %s",
  async (_, envOf) => {
    const services = {
      server: box(`sleep 1; ${SERVE}`, {
        ports: ["8080"],
        healthcheck: {
          test: ["CMD", "sh", "-c", 'cat; printf "<%s>" "$$@" >/words', "sh", "it's", "$$HOME", "a\nb", "*", ""],
          interval: "1h",
        },
      }),
      // It never listens, so only the engine checks it.
      worker: box(`until ps | grep '[r]ead -r' >/seen; do sleep 0.1; done; touch /began; sleep 999 & wait`, {
        ports: ["8080"],
        healthcheck: { test: "test -e /began", interval: "200ms", retries: 999 },
      }),
    };
    const actions = {
      words: { invoke: { service: "server", run: "cat /words" }, expect: { equals: "<it's><$HOME><a\nb><*><>" } },
      hidden: { invoke: { service: "worker", run: "! grep began /seen" } },
      left: { invoke: { service: "worker", run: "while ps | grep '[r]ead -r'; do sleep 0.1; done" }, timeout: 20 },
    };
    const ran = await run(stackRepo({ services }, { actions }), [], { env: await envOf() });
    expect(ran.result.verdict, ran.all).toBe("pass");
  },
);

test("a check that our own runs spoil says so, and passes once it is left to the engine", async () => {
  const healthcheck = { test: "echo >>/runs; [ $$(wc -l </runs) = 1 ] && [ -e /warm ]", interval: "15s", retries: 1 };
  const services = { db: box(`(sleep 9; touch /warm) & ${SERVE}`, { healthcheck }) };
  const [early, late] = await Promise.all(
    [true, false].map((earlyChecks) => run(stackRepo({ services }, { phases: { await_ready: { earlyChecks } } }))),
  );
  expect(stoppedAt(early).help).toContain("set await_ready.earlyChecks: false");
  expect(late.result.verdict, late.stderr).toBe("pass");
});

test("a server with restart: always may exit 0 before it is healthy, and is reported if it does so later", async () => {
  const restart = "always";
  const dir = stackRepo(
    {
      services: {
        db: box(`[ -e /configured ] || exec touch /configured; ${SERVE}`, { healthcheck: SLOW_CHECK, restart }),
        app: box("echo >>/lives; until rm /stop 2>/dev/null; do sleep 0.1; done", {
          depends_on: healthy("db"),
          restart,
        }),
      },
    },
    {
      actions: {
        stop: { invoke: { service: "app", run: "(sleep 0.5; touch /stop) >/dev/null 2>&1 &" } },
        back: { invoke: { run: "docker compose exec -T app wc -l /lives" }, expect: { contains: "2", within: 60 } },
      },
    },
  );
  const ran = await run(dir);
  expect(ran.result.verdict, ran.stderr).toBe("pass");
  expect(warnings(ran)).toEqual([]);
});

test.each([
  ["a server says it too", { web: box(SERVE, { ports: ["8080"], restart: "no" }), cache: box(SERVE) }],
  ["every service says it", { web: box(SERVE, { restart: "no" }) }],
])('restart: "no" does not mark a job where %s', async (_, others) => {
  const services = { ...others, mailer: box("sleep 99", { restart: "no" }) };
  const ran = await run(stackRepo({ services }));
  expect([ran.result.verdict, warnings(ran)], ran.stderr).toEqual(["pass", []]);
});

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
