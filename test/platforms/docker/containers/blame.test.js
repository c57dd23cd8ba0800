import { expect, test } from "vitest";
import { run } from "../../../support/cli.js";
import { leftovers } from "../../../support/docker.js";
import { box, SERVE, SLOW_CHECK, stackRepo, stoppedAt } from "../../../support/stack.js";

const needsDb = box(SERVE, { depends_on: { db: { condition: "service_healthy" } } });
const neverReady = box("sleep 3600", { healthcheck: SLOW_CHECK });
const failing = { test: "echo no such table; exit 1", interval: "300ms" };

// Where no timeout is given it is an hour, so a failure that is not noticed at once fails the test.
test.each([
  {
    name: "a one-shot that nothing depends on exits 3",
    services: { web: box(SERVE), task: box("sleep 1; echo bad row; exit 3") },
    error: "service task exited with code 3",
    logTail: { service: "task", text: "bad row" },
  },
  {
    name: "a service exits 1 while another is awaited",
    services: { db: neverReady, api: needsDb, web: box("echo no config; exit 1", { ports: ["8080"] }) },
    error: "service web exited with code 1",
    logTail: { service: "web", text: "no config" },
  },
  {
    name: "a dependency turns unhealthy",
    services: { db: box("echo booting; sleep 3600", { healthcheck: { ...failing, retries: 2 } }), api: needsDb },
    error: "service db is unhealthy: its health check kept failing",
    output: "health check (exit 1): no such table",
    logTail: { service: "db", text: "booting" },
  },
  {
    name: "a dependency outlasts the timeout",
    services: { db: box("sleep 3600", { healthcheck: SLOW_CHECK }), api: needsDb },
    timeout: 15,
    error: "service db did not pass its health check in time",
    help: "if it only needs longer, raise await_ready.timeout",
  },
  {
    name: "a dependency has no health check to pass",
    services: { db: box(SERVE), api: needsDb },
    error: "service db has no health check, and api needs it healthy",
  },
  {
    name: "an addressed service listens on loopback only",
    services: { web: box("exec httpd -f -p 127.0.0.1:8080", { ports: ["8080"] }) },
    actions: { get: { invoke: { http: "web/" } } },
    timeout: 15,
    error: expect.stringMatching(/^service web did not answer on port 8080 in time: it listens on loopback only/),
  },
  {
    name: "a service runs out of memory",
    services: { hog: box("exec tail /dev/zero", { mem_limit: "16m", memswap_limit: "16m", healthcheck: SLOW_CHECK }) },
    error: "service hog ran out of memory (its limit is 16 MiB) and was killed",
  },
  {
    name: "a service's program does not exist",
    services: { web: { image: "testbox:1", command: ["absent"] } },
    error: expect.stringMatching(/^service web could not start: .*"absent": executable file not found/),
  },
  {
    name: "a build fails",
    services: { web: { build: "." } },
    files: { Dockerfile: "FROM testbox:1\nRUN echo syntax error; exit 2" },
    error: "the build of web failed",
    output: expect.stringContaining("syntax error"),
  },
  {
    name: "a probe names no known service",
    services: { web: box(SERVE, { ports: ["8080"] }) },
    poll: [{ probe: "GET wbe/health" }],
    error: expect.stringMatching(/wbe.*web/s),
  },
])(
  "the run fails and says why when $name",
  async ({ name, services, actions, files, timeout = 3600, poll, ...expected }) => {
    const ran = await run(stackRepo({ services }, { actions, files, phases: { await_ready: { timeout, poll } } }));
    expect(stoppedAt(ran), ran.stderr).toMatchObject({ status: "fail", ...expected });
    expect(ran.result.actions.map(({ status }) => status)).toEqual(["skip"]);
    expect(await leftovers(ran.result.slot)).toEqual([]);
  },
);
