import { once } from "node:events";
import { readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { endGroups, GroupFile } from "../../src/host/groups.js";
import { groupsPath } from "../../src/ownership/record.js";
import { whyNotLocal } from "../../src/platforms/kubernetes/local.js";
import { noEngine, run, testenv } from "../support/cli.js";
import { apply, clusterLeftovers, clusterRepo, kubectl, workload } from "../support/cluster.js";
import { folder, manifest, unique } from "../support/repo.js";
import { stoppedAt } from "../support/stack.js";
import { scratchOf, written } from "../support/traces.js";

/** A context that leads to a port on loopback, as a tunnel's does. What listens there counts its callers and hangs up. */
async function tunnel() {
  const server = createServer((socket) => {
    server.calls++;
    socket.destroy();
  });
  await once(Object.assign(server, { calls: 0 }).listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const config = {
    "current-context": "production",
    contexts: [{ name: "production", context: { cluster: "main", user: "me" } }],
    clusters: [{ name: "main", cluster: { server: `https://127.0.0.1:${server.address().port}` } }],
    users: [{ name: "me", user: { token: "made-up" } }],
  };
  return { server, env: { KUBECONFIG: join(folder({ config }), "config") } };
}

test("a context that is not local gets no call, from a run or a sweep, until the manifest names it", async () => {
  const { server, env } = await tunnel();
  const dir = clusterRepo(workload("api"));
  expect(stoppedAt(await run(dir, [], { env }))).toMatchObject({
    phase: "setup",
    status: "fail",
    error: expect.stringMatching(/^the current context, "production", is not known to be a local cluster: .*tunnel$/),
    help: expect.stringContaining('`context: "production"`'),
  });
  await testenv(dir, ["sweep"], { env });
  expect(server.calls).toBe(0);

  const named = clusterRepo(workload("api"), { launch: { kubernetes: { context: "production" } } });
  expect(stoppedAt(await run(named, [], { env }))).toMatchObject({
    status: "error",
    error: expect.stringMatching(/^the cluster of the context "production" .* does not answer/),
  });
  expect(server.calls).toBeGreaterThan(0);
});

test.for([
  ["kind", "kind-dev", "https://127.0.0.1:40001", { "client-certificate-data": "" }, true],
  [
    "Docker Desktop",
    "docker-desktop",
    "https://kubernetes.docker.internal:40001",
    { "client-certificate-data": "" },
    true,
  ],
  ["a tunnel under a tool's name", "kind-dev", "https://127.0.0.1:40001", { exec: {} }, false],
  [
    "a tool's cluster on another machine",
    "kind-dev",
    "https://192.0.2.1:6443",
    { "client-certificate-data": "" },
    false,
  ],
  ["a tunnel with a certificate", "default", "https://localhost:40001", { "client-certificate-data": "" }, false],
])("whether %s is local", ([, clusterName, server, user, isLocal]) => {
  expect(whyNotLocal({ clusterName, cluster: { server }, user }) === undefined).toBe(isLocal);
});

test("a run without launch.kubernetes never calls kubectl", async () => {
  const bin = folder({ kubectl: '#!/bin/sh\ntouch "$0.called"' });
  const ran = await run(folder(manifest()), [], { env: { ...noEngine, PATH: `${bin}:${process.env.PATH}` } });
  expect([ran.exitCode, readdirSync(bin)]).toEqual([0, ["kubectl"]]);
});

describe("nothing is left", () => {
  test.for(["SIGINT", "SIGKILL"])("after %s", async (signal) => {
    const [slot, tmp] = [unique("held"), folder()];
    const dir = clusterRepo(workload("api"), {
      actions: { held: { invoke: { run: "echo > held; exec sleep 1000" } } },
    });
    const child = testenv(dir, ["run", "--slot", slot], { detached: true, env: { ...noEngine, TMPDIR: tmp } });
    await written(dir, "held");
    expect(await clusterLeftovers(slot)).toHaveLength(2);
    // No socket with the user's rights is there to be found.
    expect(readdirSync(tmp)).toEqual([`testenv-${slot}`]);
    process.kill(-child.pid, signal);
    await child;
    await expect.poll(() => readdirSync(tmp), { interval: 300 }).toEqual([]);
    expect(await clusterLeftovers(slot)).toEqual([]);
  });

  test("of a run that only the cluster's labels tell of, once sweep has run; nor of its retained volume", async () => {
    const [slot, storageClassName] = [unique("lost"), unique("retain")];
    const storage = { provisioner: "kubernetes.io/host-path", reclaimPolicy: "Retain" };
    await apply([
      { apiVersion: "storage.k8s.io/v1", kind: "StorageClass", metadata: { name: storageClassName }, ...storage },
    ]);
    onTestFinished(() => kubectl("delete", "storageclass", storageClassName));
    const spec = { storageClassName, accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Mi" } } };
    const dir = clusterRepo([{ apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: { name: "data" }, spec }]);
    expect((await testenv(dir, ["up", "--slot", slot])).exitCode).toBe(0);
    const volumes = () => kubectl("get", "pv", "-o", "jsonpath={..storageClassName}");
    await expect.poll(volumes, { interval: 500, timeout: 60_000 }).toContain(storageClassName);

    // As a reboot would leave it.
    await endGroups(new GroupFile(groupsPath(scratchOf(slot))).read());
    rmSync(scratchOf(slot), { recursive: true });
    expect((await testenv(dir, ["sweep"], { env: noEngine })).all).toContain(`${slot} is left alone: it is kept`);
    const swept = await testenv(dir, ["sweep", slot, "--yes"], { env: noEngine });
    expect([swept.exitCode, swept.all]).toEqual([
      0,
      expect.stringMatching(new RegExp(`namespace \\S+-${slot}\\nRemoved`)),
    ]);
    expect(await clusterLeftovers(slot)).toEqual([]);
    await expect.poll(volumes, { interval: 1000, timeout: 60_000 }).not.toContain(storageClassName);
  });
});
