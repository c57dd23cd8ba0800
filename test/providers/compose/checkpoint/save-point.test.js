import { expect, test } from "vitest";
import { savePointOf } from "../../../../src/providers/compose/checkpoint/save-point.js";

const DONE = { condition: "service_completed_successfully" };
const UP = { condition: "service_healthy" };

function savePoint(services, { model, ...more } = {}) {
  const written = { name: "shop-test-abc", services, networks: { outer: { external: true } } };
  const kindOf = (path) => (path.endsWith(".sock") ? "socket" : "folder");
  const runValues = [
    ["the slot", "abc"],
    ["a port", "4100"],
  ];
  return savePointOf({
    written,
    model: model ?? written,
    dormant: [],
    jobs: [],
    exclusions: {},
    runValues,
    kindOf,
    ...more,
  });
}

const stack = (migrate = {}, db = {}) => ({
  db,
  cache: {},
  migrate: { depends_on: { db: UP }, ...migrate },
  web: { depends_on: { migrate: DONE } },
  worker: { depends_on: { db: UP } },
  seed: { depends_on: { web: UP } },
});

test("the one-shots run first, with what they depend on and what depends on nothing", () => {
  expect(savePoint(stack(), { jobs: ["seed"] })).toEqual({
    oneShots: ["migrate"],
    servers: ["cache", "db"],
    needed: ["db"],
    afterSave: { seed: "depends on web, which starts after the checkpoint" },
  });
});

test("a server that may write where a one-shot does starts after the save, unless the one-shot names it", () => {
  const data = { type: "volume", source: "data", target: "/data" };
  const services = {
    seed: { volumes: [data], environment: { HOST: "db" } },
    web: { volumes: [data] },
    reader: { volumes: [{ ...data, read_only: true }] },
    db: { volumes: [data] },
  };
  expect(savePoint(services, { jobs: ["seed"] })).toMatchObject({ oneShots: ["seed"], servers: ["db", "reader"] });
});

test.each([
  [{ environment: { URL: "http://localhost:4100/" } }, "is given a port"],
  [{ command: ["seed", "--tenant=shop-test-abc"] }, "is given the slot"],
  [{ environment: { KEY: "testenv-placeholder-0123" } }, "is given an address or a credential of the run's"],
  [{ environment: { API: "host.docker.internal:9000" } }, "may call the host"],
  [{ extra_hosts: ["api=host-gateway"] }, "may call the host"],
  [{ network_mode: "host" }, "is joined to something outside the run"],
  [{ networks: { outer: null } }, "is joined to something outside the run"],
  [{ volumes_from: ["container:live"] }, "is joined to something outside the run"],
  [{ volumes: [{ type: "bind", source: "/run/docker.sock", target: "/s" }] }, "mounts /run/docker.sock"],
  [{ volumes: [{ type: "bind", source: "/var/log", target: "/s" }] }, "mounts /var/log"],
  [{ post_start: [{ command: ["true"] }] }, "has hooks"],
])("a one-shot with %j is never skipped", (settings, why) => {
  expect(savePoint(stack(settings))).toMatchObject({
    oneShots: [],
    afterSave: { migrate: expect.stringContaining(why) },
  });
});

test("a number or a word that only holds the run's port or slot is none", () => {
  expect(savePoint(stack({ environment: { ROWS: "141000", NAME: "abcd" } })).oneShots).toEqual(["migrate"]);
});

test("a one-shot is not skipped when a server that it needs was rewritten, or an earlier run found it wanting", () => {
  const moved = { name: "", services: stack({}, { command: ["--bind", "10.9.0.2"] }) };
  expect(savePoint(stack({}, { command: ["--bind", "10.1.0.2"] }), { model: moved }).oneShots).toEqual([]);
  expect(savePoint(stack(), { exclusions: { db: "forgets" } })).toMatchObject({
    oneShots: [],
    servers: ["cache"],
    afterSave: { migrate: "depends on db, which forgets" },
  });
});
