import { join } from "node:path";
import { expect, test } from "vitest";
import { enclose } from "../../src/egress/enclose.js";
import { hostReferences, mayNameHost } from "../../src/egress/host-names/addresses.js";
import { concealInModel } from "../../src/egress/placeholders.js";
import { TrafficLog } from "../../src/egress/traffic-log.js";
import { directPortsOf, proxyPortOf } from "../../src/egress/wiring.js";
import { Draft } from "../../src/isolation/rule.js";
import { Journal } from "../../src/result/journal.js";
import { Redactor } from "../../src/secrets/redactor.js";
import { folder } from "../support/repo.js";

const draftOf = (web, rest) => new Draft({ name: "run", services: { web }, ...rest }, []);

test.each([
  [{ environment: { URL: "postgres://u:p@172.17.0.1:5433/db" } }, [5433]],
  [{ environment: { URL: "redis://172.17.0.1/0" } }, [6379]],
  [{ environment: { BROKERS: "172.17.0.1:9092,kafka:9093,172.17.0.1:9094" } }, [9092, 9094]],
  [{ environment: { DB_HOST: "172.17.0.1", DB_PORT: "15432", WEB_PORT: "80" } }, [15432]],
  [{ environment: { PGHOST: "172.17.0.1" } }, [5432]],
  [{ environment: { DSN: "Host=172.17.0.1;Port=5444" } }, [5444]],
  [{ command: ["psql", "-h", "172.17.0.1", "-p", "5555"] }, [5555]],
  [{ environment: { A: "host.docker.internal:1", B: "172.17.0.10:2", NO_PROXY: "172.17.0.1:3" } }, []],
])("the host's ports in %j are %j", (web, ports) => {
  const { model } = draftOf(web);
  expect(mayNameHost(model)).toBe(true);
  expect(hostReferences(model, ["172.17.0.1"]).map(({ port }) => port)).toEqual(ports);
});

test.each([
  [{ network_mode: "host" }, "has network_mode host"],
  [{ network_mode: "container:shop-db" }, "has network_mode container:shop-db"],
  [{ networks: { shared: null } }, "is on the external network shared"],
])("a service with %j cannot stand behind the gate", (web, why) => {
  const draft = draftOf(web, { networks: { shared: { external: true } } });
  enclose(draft, 3128);
  expect(draft.refusals).toMatchObject([{ message: `service "web" ${why}, so the egress proxy cannot hold it in` }]);
});

test("a secret is replaced wherever it got into the model, and a short one only under its own name", () => {
  const draft = draftOf({
    image: "postgres",
    command: ["--key=long$$secret-value"],
    environment: { PGUSER: "postgres", WEAK: "postgres" },
  });
  concealInModel(draft, [
    { name: "KEY", secret: "long$secret-value", placeholder: "<key>" },
    { name: "WEAK", secret: "postgres", placeholder: "<weak>" },
  ]);
  expect(draft.model.services.web).toEqual({
    image: "postgres",
    command: ["--key=<key>"],
    environment: { PGUSER: "postgres", WEAK: "<weak>" },
  });
});

test("a mounted file that holds the secret is refused", () => {
  const source = folder({ ".env": "KEY=long-secret-value" });
  const draft = draftOf({ volumes: [{ type: "bind", source, target: "/app" }] });
  concealInModel(draft, [{ name: "KEY", secret: "long-secret-value", placeholder: "<key>" }]);
  expect(draft.refusals).toMatchObject([
    { message: `service "web" would read the real KEY from ${join(source, ".env")}` },
  ]);
});

test("a denial is an event in each action that meets it, and other repeats are counted", () => {
  const journal = new Journal(new Redactor());
  const log = new TrafficLog(journal);
  for (const action of ["first", "second"]) {
    journal.emit("action.start", action, { action });
    for (const type of ["deny", "deny", "allow"]) log.record({ type, host: "a.test", port: 25, service: "web" });
  }
  log.flush();
  const events = journal.events.filter(({ type }) => type.startsWith("egress"));
  expect(events.map(({ action, message, payload }) => [action, message, payload.count])).toEqual([
    ["first", "web was denied a.test:25", 1],
    ["first", "web was let through to a.test:25", 1],
    ["second", "web was denied a.test:25", 1],
    [undefined, "web was denied a.test:25 2 more times", 2],
    [undefined, "web was let through to a.test:25 1 more time", 1],
  ]);
});

test("a flood of destinations makes a bounded number of events, and none goes uncounted", () => {
  const journal = new Journal(new Redactor());
  const log = new TrafficLog(journal);
  for (let index = 0; index < 5000; index++) log.record({ type: "deny", host: `${index}.test` });
  log.flush();
  expect(journal.events).toHaveLength(1002);
  expect(journal.events.reduce((sum, { payload }) => sum + payload.count, 0)).toBe(5000);
});

test("the gate stands in on the listed ports, and for a host with none on those that settings give it", () => {
  expect(directPortsOf(["a.test:3128"], "a.test:7000")).toEqual([80, 443, 3128]);
  expect(proxyPortOf(["a.test:3128"])).toBe(3129);
  const ports = directPortsOf(["*.corp.test"], "amqp://u:p@mq.corp.test:7001/ other.test:7002");
  expect([7001, 5432, 7002].map((port) => ports.includes(port))).toEqual([true, true, false]);
});
