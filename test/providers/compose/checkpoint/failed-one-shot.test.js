import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { testenv } from "../../../support/cli.js";
import { box, SERVE, SLOW_CHECK, stackRepo, stoppedAt, warnings } from "../../../support/stack.js";
import { DONE, HEALTHY, launch, troubles, withStore } from "./stack.js";

// The databases may be stopping already when the engine tells how a one-shot has ended.
const db = box(`touch /db/PG_VERSION; ${SERVE}`, { volumes: ["db:/db"], init: true, healthcheck: SLOW_CHECK });
const BROKEN = "wget -qO- db:8080/health; echo ran >>/runs/all; sleep 1; echo bad column; exit 3";

function broken({ database = db, need = DONE } = {}) {
  const services = {
    db: database,
    migrate: box(BROKEN, { volumes: ["runs:/runs"], depends_on: { db: HEALTHY } }),
    web: box(SERVE, { volumes: ["runs:/runs"], depends_on: { migrate: need }, healthcheck: SLOW_CHECK }),
  };
  const actions = {
    once: { invoke: { service: "web", run: 'wget -qO- db:8080/health; test "$(cat /runs/all)" = ran' } },
  };
  return stackRepo({ services, volumes: { db: {}, runs: {} } }, { actions, phases: { launch: launch() } });
}

const keptIn = (store) => (existsSync(store) ? readdirSync(store).filter((name) => name !== ".tmp") : []);

test("a broken migration fails once and saves nothing, with no wait for a database that is slow to stop", async () => {
  const { run, store } = withStore();
  const slow = `fs.writeFileSync("/db/PG_VERSION", ""); http.createServer((_, reply) => reply.end()).listen(8080);
    process.on("SIGTERM", () => setTimeout(() => process.exit(console.log("stopped")), 55_000))`;
  const healthcheck = { ...SLOW_CHECK, test: "curl -s 127.0.0.1:8080" };
  const failed = await run(
    broken({ database: { ...db, image: "realbox:1", command: ["node", "-e", slow], healthcheck } }),
  );
  expect(stoppedAt(failed)).toMatchObject({ status: "fail", error: "service migrate exited with code 3" });
  expect(failed.result.events.filter(({ message }) => message === "starting migrate")).toHaveLength(1);
  expect(failed.result.checkpoint.reason).toBe("none was saved, since service migrate exited with code 3");
  expect(readFileSync(join(failed.folder, "logs/db.log"), "utf8")).not.toContain("stopped");
  expect(keptIn(store)).toEqual([]);
});

test("after a broken migration, a kept stack's database has never been stopped", async () => {
  const { run, options } = withStore();
  const dir = broken({ database: { ...db, ...box(`echo start >>/db/PG_VERSION; ${SERVE}`) } });
  onTestFinished(() => testenv(dir, ["down"], options()));
  expect(stoppedAt(await run(dir, ["--keep"]))).toMatchObject({ error: "service migrate exited with code 3" });
  const looked = await testenv(dir, ["exec", "db", "sh", "-c", "pidof httpd >/dev/null && cat /db/*"], options());
  expect(looked.stdout).toBe("start");
});

test("a broken migration teaches later runs nothing about what a checkpoint can cover", async () => {
  const { run, store } = withStore();
  const failed = await run(broken({ database: { ...db, volumes: [], command: box(SERVE).command } }));
  expect(stoppedAt(failed)).toMatchObject({ status: "fail", error: "service migrate exited with code 3" });
  expect([warnings(failed), keptIn(store)]).toEqual([[], []]);
});

test("after a failure that the stack can do without, the run goes on with its database, and saves nothing", async () => {
  const { run, store } = withStore();
  const first = await run(broken({ need: { ...DONE, required: false } }));
  expect(troubles(first)).toEqual([]);
  expect(first.result.checkpoint).toMatchObject({ status: "unused", reason: expect.stringContaining("code 3") });
  expect(keptIn(store)).toEqual([]);
});
