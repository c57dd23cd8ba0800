import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { restMs } from "../../../../src/platforms/containers/pace.js";
import { holdMs } from "../../../../src/platforms/docker/containers/early-health.js";
import { ownPort, parseInside } from "../../../../src/platforms/docker/containers/inside.js";
import { kindOf } from "../../../../src/platforms/docker/containers/settling.js";
import { Waits } from "../../../../src/platforms/docker/containers/waits.js";

const tcp = (local, state = "0A") => `   0: ${local} ${"0".repeat(local.length - 5)}:0000 ${state} 00000000:00000000\n`;
const UNIX = "0000000000000000: 00000002 00000000 00010000 0001 01 28906 /run/postgresql/.s.PGSQL.5432\n";
const inside = (command, ...rows) =>
  parseInside(`${command}\0  sl  local_address\n${tcp("0B00007F:B327")}${rows.join("")}`);

test("listeners are told apart by who can reach them", () => {
  const { ports, privatePorts } = inside(
    "server",
    tcp("00000000:0050"),
    tcp("020012AC:0051"),
    tcp("00000000000000000000000000000000:0052"),
    tcp("0100007F:0053"),
    tcp("00000000000000000000000001000000:0054"),
    tcp("0000000000000000FFFF00000100007F:0055"),
    tcp("020012AC:0056", "06"),
  );
  expect([[...ports], [...privatePorts]]).toEqual([
    [80, 81, 82],
    [83, 84, 85],
  ]);
});

test("a connection that only the client has closed is told from the others", () => {
  const holds = (state) => inside("server", tcp("020012AC:1538", state)).holdsClosed;
  expect(["01", "08", "06", "0A"].map(holds)).toEqual([false, true, false, false]);
});

test("a server's own port is its usual one, though a sidecar has a lower, and else the lowest", () => {
  expect([ownPort([80, 5432], 5432), ownPort(new Set([9187, 5433]), 5432)]).toEqual([5432, 5433]);
});

test("only an established connection counts as one", () => {
  const connected = (state) => inside("worker", tcp("020012AC:C350", state)).connected;
  expect(["01", "02", "06", "0A"].map(connected)).toEqual([true, false, false, false]);
});

test.each([
  ["PostgreSQL initialising", inside("bash\0docker-entrypoint.sh", UNIX), undefined],
  ["PostgreSQL initialising under an init", inside("/sbin/docker-init\0--", UNIX), undefined],
  ["MongoDB initialising", inside("/bin/bash", tcp("0100007F:6989")), undefined],
  ["a program that keeps its server private", inside("python3", UNIX), undefined],
  ["a worker's loop", inside("sh\0-c"), 3000],
  ["a server's script that has not started it yet", inside("sh\0-c"), undefined, true],
  ["a server under a script", inside("sh\0-c", tcp("00000000:0050")), 3000],
  ["a container that cannot be looked into", "blind", 3000],
  ["PostgreSQL proper", inside("postgres", UNIX, tcp("00000000:1538")), 0],
  ["a server under a wrapper whose child is not known", inside("/usr/bin/tini", tcp("00000000:0050")), 3000],
  ["a server under a supervisor", inside("s6-svscan", tcp("00000000:0050")), 0],
  ["a worker", inside("node\0worker.js"), 0],
])("how long a check must pass to be believed: %s", (_, seen, hold, isServer = false) => {
  expect(holdMs(seen, isServer)).toBe(hold);
});

test.each([
  ["db-migrate", {}, "job"],
  ["createbuckets", {}, "job"],
  ["load", { traits: "job" }, "job"],
  ["worker", { traits: "job" }, "daemon"],
  ["seed", { traits: "daemon" }, "daemon"],
  ["mailer", { restart: "unless-stopped" }, "daemon"],
  ["init", { command: "tail -f /dev/null" }, "daemon"],
  ["definition", { command: "sleep 10 && load" }, "unknown"],
])("a service %s with %j is taken for: %s", (service, { traits = "", restart = "no", command = "run" }, kind) => {
  const Labels = { "com.docker.compose.service": service, "dev.testenv.traits": traits };
  expect(kindOf({ Config: { Labels, Cmd: [command] }, HostConfig: { RestartPolicy: { Name: restart } } })).toBe(kind);
});

test("a costlier or longer wait never looks more often, and none rests for more than 5 s", () => {
  const ms = fc.nat(600_000);
  const property = fc.property(ms, ms, ms, ms, (cost, waited, dearer, later) => {
    expect(restMs(cost + dearer, waited + later)).toBeGreaterThanOrEqual(restMs(cost, waited));
    expect(restMs(cost, waited)).toBeLessThanOrEqual(5000);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ["the default timeout waits for", {}, "ready"],
  ["a timeout in the manifest cuts short", { await_ready: { timeout: 180 } }, "the services did not start in time"],
])("%s a health check that is allowed longer", async (_, phases, outcome) => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const waits = new Waits({ loaded: { manifest: { phases } } });
  waits.allow(600_000);
  const waiting = waits.within(180_000, new Promise((resolve) => setTimeout(resolve, 500_000))).then(
    () => "ready",
    (error) => error.message,
  );
  await vi.advanceTimersByTimeAsync(500_000);
  expect(await waiting).toBe(outcome);
});
