import { once } from "node:events";
import { readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { endGroups, GroupFile } from "../../src/host/groups.js";
import { groupsPath } from "../../src/ownership/record.js";
import { relayConnection } from "../../src/platforms/host/network/splice.js";
import { whyNotLocal } from "../../src/platforms/kubernetes/local.js";
import { noEngine, run, testenv } from "../support/cli.js";
import { apply, clusterLeftovers, clusterRepo, kubectl, workload } from "../support/cluster.js";
import { folder, manifest, unique } from "../support/repo.js";
import { stoppedAt } from "../support/stack.js";
import { scratchOf, written } from "../support/traces.js";

/** A context that leads to a port on loopback, which counts its callers. It hangs up, or carries them to `cluster`. */
async function tunnel({ cluster, user = { token: "made-up" } } = {}) {
  const open = new Set();
  let isCut = cluster === undefined;
  const server = createServer((socket) => {
    server.calls++;
    if (isCut) return socket.destroy();
    open.add(socket);
    relayConnection(socket, { host: "127.0.0.1", port: Number(new URL(cluster.server).port) });
  });
  server.cut = (state) => {
    isCut = state;
    for (const socket of open) socket.destroy();
  };
  await once(Object.assign(server, { calls: 0 }).listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const config = {
    "current-context": "production",
    contexts: [{ name: "production", context: { cluster: "main", user: "me" } }],
    clusters: [{ name: "main", cluster: { ...cluster, server: `https://127.0.0.1:${server.address().port}` } }],
    users: [{ name: "me", user }],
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

test("a user with a credential plugin and the documented rights gets a run, and an error when the cluster goes away", async () => {
  const name = unique("dev");
  const rbac = { apiVersion: "rbac.authorization.k8s.io/v1", metadata: { name } };
  const binding = (role) => ({
    ...rbac,
    kind: "ClusterRoleBinding",
    metadata: { name: `${name}-${role}` },
    roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "ClusterRole", name: role },
    subjects: [{ kind: "ServiceAccount", name, namespace: "default" }],
  });
  const rules = [{ apiGroups: [""], resources: ["namespaces"], verbs: ["create", "list", "patch", "delete"] }];
  await apply([
    { apiVersion: "v1", kind: "ServiceAccount", metadata: { name } },
    { ...rbac, kind: "ClusterRole", rules },
    binding(name),
    binding("admin"),
  ]);
  onTestFinished(() =>
    kubectl(
      "delete",
      `clusterrolebinding/${name}-admin`,
      `clusterrolebinding/${name}-${name}`,
      `clusterrole/${name}`,
      `sa/${name}`,
    ),
  );
  const apiVersion = "client.authentication.k8s.io/v1";
  const credential = { apiVersion, kind: "ExecCredential", status: { token: await kubectl("create", "token", name) } };
  const user = { exec: { apiVersion, command: "echo", args: [JSON.stringify(credential)], interactiveMode: "Never" } };
  const { cluster } = JSON.parse(await kubectl("config", "view", "--minify", "--flatten", "-o", "json")).clusters[0];
  const { server, env } = await tunnel({ user, cluster });

  const actions = { api: { invoke: { http: "api/health" } }, inside: { invoke: { run: "true", service: "api" } } };
  const launch = { kubernetes: { context: "production" } };
  const ran = await run(clusterRepo(workload("api"), { launch, actions }), [], { env });
  expect([stoppedAt(ran), ran.result.verdict]).toEqual([undefined, "pass"]);

  const slot = unique("cut");
  const dir = clusterRepo(workload("api", "exec sleep 1000"), { launch, actions });
  const running = run(dir, ["--slot", slot], { env });
  await expect.poll(() => clusterLeftovers(slot), { interval: 500, timeout: 90_000 }).toHaveLength(2);
  server.cut(true);
  const cut = await running;
  expect(stoppedAt(cut)).toMatchObject({ status: "error", error: expect.stringContaining("does not answer") });
  expect(cut.phase("teardown").status).toBe("error");
  server.cut(false);
  expect((await testenv(dir, ["sweep", slot, "--yes"], { env })).exitCode).toBe(0);
  expect(await clusterLeftovers(slot)).toEqual([]);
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
    const slot = unique("lost");
    const spec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Mi" } } };
    const dir = clusterRepo([{ apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: { name: "data" }, spec }]);
    expect((await testenv(dir, ["up", "--slot", slot])).exitCode).toBe(0);
    const volume = () =>
      kubectl("get", "pv", "-o", "jsonpath={range .items[*]}{.metadata.name} {..claimRef.namespace}{'\\n'}{end}").then(
        (all) =>
          all
            .split("\n")
            .find((line) => line.endsWith(slot))
            ?.split(" ")[0],
      );
    await expect.poll(volume, { interval: 500 }).toBeDefined();
    await kubectl("patch", "pv", await volume(), "-p", '{"spec":{"persistentVolumeReclaimPolicy":"Retain"}}');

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
    await expect.poll(volume, { interval: 1000, timeout: 60_000 }).toBeUndefined();
  });
});
