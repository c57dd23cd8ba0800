import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { endGroups, identify } from "../../src/host/groups.js";
import { PortLeases } from "../../src/host/ports.js";
import { thisOwner } from "../../src/ownership/owner.js";
import { runState } from "../../src/ownership/sweep.js";
import { isRunning } from "../support/traces.js";

const future = "2999-01-01T00:00:00Z";
const past = "2000-01-01T00:00:00Z";

test.each([
  ["a running owner", {}, { expiresAt: past }, "alive"],
  ["an owner whose id another process has now", { startTime: "0" }, {}, "dead"],
  ["an owner from before this machine restarted", { bootId: "other" }, {}, "dead"],
  ["an owner on another machine", { bootId: "other", machine: "other" }, {}, "unknown"],
  ["an owner in another container", { pidNamespace: "other", startTime: "0" }, {}, "unknown"],
  ["such an owner, past its lease", { pidNamespace: "other" }, { expiresAt: past }, "expired"],
  ["a kept stack whose owner is gone", { startTime: "0" }, { kept: true }, "kept"],
  ["a kept stack past its lease", {}, { kept: true, expiresAt: past }, "expired"],
])("the run of %s", (_, owner, lease, state) => {
  expect(runState({ owner: { ...thisOwner(), ...owner }, kept: false, expiresAt: future, ...lease })).toBe(state);
});

test("a process that only has the id of one of ours is not ended", async () => {
  const { pid } = spawn("sleep", ["100"], { detached: true });
  await endGroups([{ pid, startTime: "0" }]);
  expect(isRunning(pid)).toBe(true);
  await endGroups([identify(pid)]);
  expect(isRunning(pid)).toBe(false);
});

test("a port is leased once, until its run lets go, and never while something listens on it", async () => {
  const [first, second] = [new PortLeases(), new PortLeases()];
  onTestFinished(() => [first, second].map((leases) => leases.close()));
  const ports = await Promise.all(Array.from({ length: 400 }, (_, index) => [first, second][index % 2].lease()));
  expect(new Set(ports).size).toBe(400);
  const [port] = ports;
  expect([await second.leaseExact(port), first.holds(port), second.holds(port)]).toEqual([false, true, false]);

  const server = createServer().listen(port, "127.0.0.1");
  await once(server, "listening");
  first.close();
  expect(await second.leaseExact(port)).toBe(false);
  await once(server.close(), "close");
  expect(await second.leaseExact(port)).toBe(true);
});
