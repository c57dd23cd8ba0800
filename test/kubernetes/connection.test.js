import { once } from "node:events";
import { mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { endGroups, GroupFile } from "../../src/host/groups.js";
import { groupsPath } from "../../src/ownership/record.js";
import { relayConnection } from "../../src/platforms/host/network/splice.js";
import { noEngine, run, testenv } from "../support/cli.js";
import {
  api,
  server as cluster,
  clusterLeftovers,
  clusterRepo,
  create,
  kubeconfig,
  workload,
} from "../support/cluster.js";
import { folder, git, manifest, unique, write } from "../support/repo.js";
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
  const entry = { ...cluster, server: `https://127.0.0.1:${server.address().port}` };
  const config = kubeconfig({ name: "production", cluster: entry, user });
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

test("a user with a credential plugin and the documented rights gets a stack, and an error when the cluster goes away", async () => {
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
  await create([
    { apiVersion: "v1", kind: "ServiceAccount", metadata: { name, namespace: "default" } },
    { ...rbac, kind: "ClusterRole", rules },
    binding(name),
    binding("admin"),
  ]);
  const { status } = await api(`/api/v1/namespaces/default/serviceaccounts/${name}/token`, "POST", {});
  const apiVersion = "client.authentication.k8s.io/v1";
  const credential = { apiVersion, kind: "ExecCredential", status: { token: status.token } };
  const user = { exec: { apiVersion, command: "echo", args: [JSON.stringify(credential)], interactiveMode: "Never" } };
  const { server, env } = await tunnel({ user, cluster });

  const slot = unique("cut");
  const dir = clusterRepo(workload("api"), {
    launch: { kubernetes: { context: "production" } },
    actions: {
      before: { invoke: { http: "api/health" } },
      inside: { invoke: { run: "true", service: "api" } },
      wait: { invoke: { run: "echo > waiting; until [ -e cut ]; do sleep 0.2; done" } },
      after: { invoke: { http: "api/health", headers: { connection: "close" } } },
    },
  });
  const running = run(dir, ["--slot", slot], { env });
  await written(dir, "waiting");
  server.cut(true);
  write(dir, { cut: "" });
  const ran = await running;
  expect(ran.result.actions.map((action) => action.status)).toEqual(["pass", "pass", "pass", "error"]);
  expect(stoppedAt(ran)).toMatchObject({ status: "error", error: expect.stringContaining("does not answer") });
  expect(ran.phase("teardown").status).toBe("error");
  server.cut(false);
  expect((await testenv(dir, ["sweep", slot, "--yes"], { env })).exitCode).toBe(0);
  expect(await clusterLeftovers(slot)).toEqual([]);
});

// build.test.js has SIGKILL.
test("nothing is left after SIGINT", async () => {
  const [slot, tmp] = [unique("held"), folder()];
  const dir = clusterRepo(workload("api", "exec sleep 1000"), { phases: { await_ready: { timeout: 600 } } });
  const child = testenv(dir, ["run", "--slot", slot], { detached: true, env: { ...noEngine, TMPDIR: tmp } });
  await expect.poll(() => clusterLeftovers(slot), { interval: 1000, timeout: 90_000 }).toHaveLength(2);
  process.kill(-child.pid, "SIGINT");
  await child;
  await expect.poll(() => readdirSync(tmp), { interval: 300 }).toEqual([]);
  expect(await clusterLeftovers(slot)).toEqual([]);
});

test("a kept stack is relaunched for changed files; once only its labels tell of it, sweep removes it and its retained volume", async () => {
  const slot = unique("lost");
  const spec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Mi" } } };
  const dir = clusterRepo([{ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "old" } }]);
  expect((await testenv(dir, ["up", "--slot", slot])).exitCode).toBe(0);
  write(dir, { "k8s/app.yaml": { apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: { name: "data" }, spec } });
  expect(await testenv(dir, ["test"])).toMatchObject({ exitCode: 0, all: expect.stringContaining("relaunch") });
  const volume = async () =>
    (await api("/api/v1/persistentvolumes")).items.find((it) => it.spec.claimRef?.namespace.endsWith(slot))?.metadata
      .name;
  await expect.poll(volume, { interval: 500 }).toBeDefined();
  await api(`/api/v1/persistentvolumes/${await volume()}`, "PATCH", {
    spec: { persistentVolumeReclaimPolicy: "Retain" },
  });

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

test.each([
  ["a link", undefined],
  ["a step", "cp shared/* k8s; kubectl create secret generic s --from-literal=KEY=$(cat .key)"],
])("a kept stack is relaunched for a file that %s brings into its manifests", async (_, step) => {
  const map = (v) => ({
    "shared/map.yaml": { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "m" }, data: { v } },
  });
  const actions = [{ name: "v", invoke: { run: "cat .key; kubectl get cm m -o json" }, expect: { contains: "good" } }];
  const setup = step && { steps: [{ run: step }] };
  const dir = folder({
    ...manifest({ phases: { setup, launch: { kubernetes: { manifests: "k8s" } }, test: { actions } } }),
    ...map("good"),
    ".key": step ? "Made9f8e7d6c5b4a" : "",
  });
  git(dir, "init", "-q");
  mkdirSync(join(dir, "k8s"));
  if (!step) symlinkSync("../shared/map.yaml", join(dir, "k8s/map.yaml"));
  onTestFinished(() => testenv(dir, ["down"]));
  const up = await testenv(dir, ["up"]);
  expect(up.exitCode, up.all).toBe(0);
  write(dir, map("bad"));
  const { exitCode, all } = await testenv(dir, ["test"]);
  expect([exitCode, all]).toEqual([1, expect.stringContaining("relaunch")]);
  expect([all.includes("[redacted:KEY]"), all.includes("Made9f")]).toEqual([step !== undefined, false]);
});
