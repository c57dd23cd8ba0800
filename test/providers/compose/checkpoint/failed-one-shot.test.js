import { existsSync, readdirSync } from "node:fs";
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

test("a broken migration fails once, saves nothing, and a kept stack has its database", async () => {
  const { run, store, options } = withStore();
  const dir = broken();
  onTestFinished(() => testenv(dir, ["down"], options()));
  const failed = await run(dir, ["--keep"]);
  expect(stoppedAt(failed)).toMatchObject({ status: "fail", error: "service migrate exited with code 3" });
  expect(failed.result.events.filter(({ message }) => message === "starting migrate")).toHaveLength(1);
  expect(failed.result.checkpoint.reason).toBe("none was saved, since service migrate exited with code 3");
  expect(keptIn(store)).toEqual([]);
  const served = () => testenv(dir, ["exec", "db", "pidof", "httpd"], options());
  await expect.poll(async () => (await served()).exitCode).toBe(0);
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
