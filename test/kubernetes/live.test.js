import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, onTestFailed, onTestFinished, test } from "vitest";
import { accepts } from "../../src/host/ports.js";
import { run, testenv, testenvJson } from "../support/cli.js";
import {
  admin,
  api,
  clusterLeftovers,
  clusterRepo,
  create,
  kubeconfig,
  liveNamespace,
  workload,
} from "../support/cluster.js";
import { freePorts } from "../support/ports.js";
import { folder, unique, write } from "../support/repo.js";
import { SERVE, warnings } from "../support/stack.js";
import { scratchOf } from "../support/traces.js";

const RBAC = "rbac.authorization.k8s.io";
const PASSWORD = "live-password-0f3a9c";
const settings = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "settings" }, data: { mode: "live" } };
const unguarded = (run) => ({ run, isolate: false });
const undo = [];
const cleanup = (step) => undo.push(step);
let shop;

/** A live stack as it runs by itself: it crashes, scales, renews a lease, and keeps its data in a claim. */
beforeAll(async () => {
  const volumes = [{ name: "data", persistentVolumeClaim: { claimName: "data" } }];
  const spec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Mi" } } };
  const container = { volumeMounts: [{ name: "data", mountPath: "/data" }] };
  const job = { containers: [{ name: "job", image: "testbox:1", command: ["true"] }], restartPolicy: "Never" };
  const cron = {
    schedule: "* * * * *",
    successfulJobsHistoryLimit: 0,
    jobTemplate: { spec: { template: { spec: job } } },
  };
  const objects = [
    settings,
    { apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: { name: "data" }, spec },
    ...workload("api", `echo live >/www/who; ${SERVE}`, { container, pod: { volumes }, service: { type: "NodePort" } }),
    workload("worker", "until [ -e /tmp/crash ]; do sleep 0.5; done; exit 1")[0],
    { apiVersion: "batch/v1", kind: "CronJob", metadata: { name: "report" }, spec: cron },
    { apiVersion: "coordination.k8s.io/v1", kind: "Lease", metadata: { name: "leader" } },
    {
      apiVersion: "autoscaling/v1",
      kind: "HorizontalPodAutoscaler",
      metadata: { name: "scaler" },
      spec: { scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "api" }, maxReplicas: 2 },
    },
  ];
  shop = await liveNamespace(objects, { cleanup });
});
afterAll(() => Promise.all(undo.map((step) => step())));

test("beside a busy live stack, commands reach the copy alone and every check passes", async () => {
  const [forwarded] = await freePorts(1);
  const forward = execa("kubectl", ["port-forward", "-n", shop, "svc/api", `${forwarded}:8080`], { reject: false });
  onTestFinished(() => forward.kill());
  const nodePort = (await api(`/api/v1/namespaces/${shop}/services/api`)).spec.ports[0].nodePort;
  for (const port of [forwarded, nodePort]) await expect.poll(() => accepts({ host: "127.0.0.1", port })).toBe(true);
  const churn = [
    `patch hpa scaler -p '{"spec":{"minReplicas":2}}'`,
    "exec deploy/worker -- touch /tmp/crash",
    `patch lease leader -p '{"spec":{"holderIdentity":"other"}}'`,
    "create job --from=cronjob/report now",
    "wait pod -l app=worker --for=jsonpath='{.status.containerStatuses[0].restartCount}'=1 --timeout=90s",
    "wait job/now --for=delete --timeout=90s",
    "wait deploy/api --for=jsonpath='{.spec.replicas}'=2 --timeout=90s",
  ];
  const dir = clusterRepo(workload("api", `echo copy >/www/who; ${SERVE}`), {
    files: { "churn.sh": churn.map((line) => `kubectl -n ${shop} ${line}`).join(" && ") },
    live: {
      namespace: shop,
      required: true,
      ignore: ["scaler"],
      queries: [{ service: "api", run: "ls /data | wc -l" }],
    },
    launch: {
      assert: [
        { type: "containers_running", count: 1 },
        { type: "docker_project_name", pattern: "repo*-test-{slot}" },
        { type: "ports_disjoint_from_live" },
      ],
    },
    actions: {
      churn: { invoke: unguarded("sh churn.sh") },
      exec: {
        invoke: { run: "echo in | kubectl --context test-cluster exec -i deploy/api -- cat /www/who -" },
        expect: { contains: "copy\nin" },
      },
      "helm lists": { invoke: { run: "helm list" } },
      "helm uninstalls": {
        invoke: { run: `helm uninstall -n ${shop} shop 2>&1` },
        expect: { exitCode: 1, contains: "forbidden" },
      },
      forwarded: { invoke: { run: `! curl -s localhost:${forwarded}/who` } },
      "node port": { invoke: { run: `! curl -s 127.0.0.1:${nodePort}/who` } },
      "reads live": { invoke: { http: "live-api/who" }, expect: { contains: "live" } },
    },
    phases: {
      setup: { steps: [{ run: "kubectl create configmap seed" }] },
      teardown: {
        steps: [{ run: "kubectl delete configmap seed" }],
        assert: [{ type: "containers_remaining", count: 0 }],
      },
    },
  });
  const ran = await run(dir, [], { env: { HELM_NAMESPACE: shop } });
  expect(ran.result.verdict, ran.stderr).toBe("pass");
  expect(ran.check("liveStackUnmodified").detail).toMatch(
    new RegExp(
      `^in live namespace ${shop}, no object was .* restarted in: Pod ${shop}/worker-[\\w-]+; not watched .live.ignore.: scaler$`,
    ),
  );
  expect(ran.check("liveDataTestArtifactsZero").detail).toMatch(`claim ${shop}/data (0 files, 0 B); query`);
  expect(ran.check("hostCommandsIsolated").detail).toMatch(
    /an identity that has rights in namespace repo\w+-test-\w+ alone/,
  );
  expect(warnings(ran).join("\n")).toMatch(
    `port ${forwarded}, which belongs to kubectl port-forward (process ${forward.pid})`,
  );
  expect(warnings(ran).join("\n")).toMatch(`denied a command GET /api/v1/namespaces/${shop}/secrets`);
});

test("each assertion and check fails when it should", async () => {
  const other = await liveNamespace();
  const port = { ports: [{ port: 8443 }], type: "LoadBalancer" };
  const balancer = { apiVersion: "v1", kind: "Service", metadata: { name: "edge" }, spec: port };
  await create([balancer], "-n", shop);
  const steps = [
    { run: "kubectl create service loadbalancer edge --tcp=8443" },
    { run: `kubectl delete namespace ${other} --wait=false || true` },
    { run: `kubectl exec -n ${shop} deploy/api -- rm /www/who || true` },
    unguarded(
      `kubectl run -n ${other} stray --image=none --labels=dev.testenv.slot={slot} --overrides="$(cat idle.json)"`,
    ),
    unguarded(`kubectl exec -n ${shop} deploy/api -- sh -c 'echo {slot} >/data/order'`),
  ];
  const assert = [
    { type: "containers_running", count: 3 },
    { type: "docker_project_name", pattern: "shop" },
    { type: "ports_disjoint_from_live" },
  ];
  const dir = clusterRepo([settings], {
    files: { "idle.json": JSON.stringify({ spec: { schedulerName: "none" } }) },
    live: { namespace: shop },
    launch: { steps, assert },
    phases: { teardown: { assert: [{ type: "containers_remaining", count: 1 }], isolationChecks: {} } },
  });
  const ran = await run(dir);
  const failures = ran.result.phases
    .flatMap(({ assertions, isolationChecks }) => [...assertions, ...isolationChecks])
    .flatMap(({ type, check = type, status, detail }) => (status === "fail" ? [[check, detail]] : []));
  expect(Object.fromEntries(failures), ran.stderr).toEqual({
    containers_running: expect.stringMatching(/^expected 3, found 0 containers running in namespace/),
    containers_remaining: expect.stringMatching(/^expected 1, found 0 containers left/),
    docker_project_name: expect.stringMatching(/^namespace repo.* does not match shop$/),
    ports_disjoint_from_live: `port 8443/tcp is also that of Service ${shop}/edge`,
    distinctDockerProject: `the run has pods outside its namespace: ${other}/stray`,
    fullyProjectedPorts: expect.stringMatching(/edge opens port \d+ on every node/),
    hostCommandsIsolated: expect.stringMatching(
      `denied a command DELETE /api/v1/namespaces/${other} [^]*/${shop}/deployments/api for .kubectl exec.,`,
    ),
    liveDataTestArtifactsZero: expect.stringContaining(`holds "${ran.result.slot}" in order`),
  });
  expect((await api(`/api/v1/namespaces/${other}`)).status.phase).toBe("Active");
});

test("damage is seen in a namespace that only the files name, from the first step on, even when it is undone", async () => {
  const name = unique("live");
  const role = { apiVersion: `${RBAC}/v1`, kind: "ClusterRole", metadata: { name }, rules: [] };
  const subjects = [{ kind: "ServiceAccount", name: "default", namespace: name }];
  const binding = {
    ...role,
    kind: "ClusterRoleBinding",
    rules: undefined,
    roleRef: { apiGroup: RBAC, kind: "ClusterRole", name },
    subjects,
  };
  const secret = { apiVersion: "v1", kind: "Secret", metadata: { name: "db" }, stringData: { password: PASSWORD } };
  const bystander = { ...role, metadata: { name: `${name}-other` } };
  const idle = ["api", "web", "noisy"].map((it) => workload(it, "", { pod: { schedulerName: "none" } })[0]);
  await liveNamespace([settings, secret, role, binding, bystander], { name });
  await create(idle, "-n", name);
  await expect.poll(async () => (await api(`/api/v1/namespaces/${name}/pods`)).items).toHaveLength(3);
  const script = (...lines) => lines.map((line) => `kubectl -n ${name} ${line}`).join(" && ");
  const dir = clusterRepo([{ apiVersion: "v1", kind: "Namespace", metadata: { name } }, settings], {
    files: {
      "early.sh": script(
        ...["test", "live"].map((mode) => `patch configmap settings -p '{"data":{"mode":"${mode}"}}'`),
      ),
      "late.sh": script(
        `patch secret db -p '{"stringData":{"password":"${PASSWORD}-2"}}'`,
        "delete pod -l 'app in (api,noisy)'",
        "scale deploy/web --replicas=0",
        "create configmap extra",
        `delete clusterrole ${name} ${name}-other`,
        `delete clusterrolebinding ${name}`,
      ),
    },
    live: { ignore: ["noisy"] },
    actions: { late: { invoke: unguarded("sh late.sh") } },
    phases: { setup: { steps: [unguarded("sh early.sh")] } },
  });
  const ran = await run(dir);
  expect(ran.check("liveStackUnmodified").detail.split("; "), ran.stderr).toEqual([
    `ClusterRole ${name} was removed`,
    `ClusterRoleBinding ${name} was removed`,
    `ConfigMap ${name}/extra was added`,
    `ConfigMap ${name}/settings was changed and changed back (data.mode)`,
    `Deployment ${name}/web was changed (spec.replicas)`,
    expect.stringMatching(new RegExp(`^Pod ${name}/api-\\S+ was removed$`)),
    `Secret ${name}/db was changed (its contents)`,
  ]);
  expect(ran.exitCode).toBe(1);
  expect(ran.all).not.toContain(PASSWORD);
});

test("what is done and undone in the context's namespace between up and down is seen, and a program that up left keeps its identity", async () => {
  const name = await liveNamespace([settings, { apiVersion: "v1", kind: "ServiceAccount", metadata: { name: "old" } }]);
  const waiting =
    "until [ -e go ]; do sleep 0.1; done; kubectl get configmap settings -o name >seen.tmp 2>&1; mv seen.tmp seen";
  const dir = clusterRepo([settings], {
    files: { config: kubeconfig({ namespace: name }) },
    phases: { connection: { steps: [{ run: `(${waiting}) >/dev/null 2>&1 &` }] } },
  });
  const slot = unique("kept");
  const up = await testenv(dir, ["up", "--slot", slot], { env: { KUBECONFIG: join(dir, "config") } });
  onTestFailed(() => testenv(dir, ["down"]));
  expect(up.exitCode, up.all).toBe(0);
  for (const touched of ["yes", null])
    await api(`/api/v1/namespaces/${name}/configmaps/settings`, "PATCH", { metadata: { labels: { touched } } });
  await api(`/api/v1/namespaces/${name}/serviceaccounts/old`, "DELETE");
  // As if the stack had been up for longer than the API server remembers the changes of this kind.
  const saved = join(scratchOf(slot), "live-objects.json");
  const state = JSON.parse(readFileSync(saved, "utf8"));
  state.collections.find(({ kind }) => kind.kind === "ServiceAccount").version = "1";
  write("/", { [saved]: JSON.stringify(state), [join(dir, "go")]: "" });
  await expect.poll(() => readFileSync(join(dir, "seen"), "utf8")).toBe("configmap/settings\n");
  const { json } = await testenvJson(dir, ["down"]);
  expect(json.phases.at(-1).isolationChecks).toContainEqual({
    check: "liveStackUnmodified",
    status: "fail",
    detail: `ConfigMap ${name}/settings was changed and changed back (metadata.labels.touched); ServiceAccount ${name}/old was removed`,
  });
  expect(await clusterLeftovers(json.slot)).toEqual([]);
});

test("for a user who may not read the live namespace, the check claims only what was looked at", async () => {
  const user = unique("user");
  const grant = (kind, name, role) => ({
    ...{ apiVersion: `${RBAC}/v1`, kind, metadata: { name } },
    ...{ roleRef: { apiGroup: RBAC, kind: "ClusterRole", name: role }, subjects: [{ kind: "User", name: user }] },
  });
  const rules = [{ apiGroups: [""], resources: ["namespaces"], verbs: ["*"] }];
  await create([
    { apiVersion: `${RBAC}/v1`, kind: "ClusterRole", metadata: { name: user }, rules },
    grant("ClusterRoleBinding", user, user),
  ]);
  const config = kubeconfig({ user: { ...admin, as: user } });
  const env = { KUBECONFIG: join(folder({ config }), "config") };
  const name = await liveNamespace([settings]);
  const dir = clusterRepo([settings], { live: { namespace: name } });
  const watch = async () => (await run(dir, [], { env })).check("liveStackUnmodified");

  expect(await watch()).toMatchObject({
    status: "error",
    detail: expect.stringContaining(`may read nothing in namespace ${name}`),
  });
  await create([grant("RoleBinding", "view", "view")], "-n", name);
  expect(await watch()).toMatchObject({
    status: "pass",
    detail: expect.stringMatching(/not watched, since this context may not list them: [^;]*secrets/),
  });
  const { json } = await testenvJson(dir, ["doctor"], { env });
  expect(JSON.stringify(json)).toMatch(
    /"rights","status":"warn","detail":"this context may not create serviceaccounts, /,
  );
});

test("doctor names the cluster and the live namespace, and says what to do without a cluster", async () => {
  const dir = clusterRepo([settings], { live: { namespace: shop } });
  const healthy = await testenv(dir, ["doctor"]);
  expect(healthy.exitCode, healthy.all).toBe(0);
  expect(healthy.all).toMatch(new RegExp(`Kubernetes v1.*local context "test-cluster".*${shop} will be watched`, "s"));
  const none = await testenv(dir, ["doctor"], { env: { KUBECONFIG: "/dev/null" } });
  expect([none.exitCode, none.all]).toEqual([
    1,
    expect.stringMatching(/kubectl has no current context.*start the cluster/s),
  ]);
});
