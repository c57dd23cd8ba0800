import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, test } from "vitest";
import { clusterOf } from "../../src/platforms/kubernetes/connection.js";
import { Applier } from "../../src/providers/kubernetes/apply.js";
import { api, documents, job, testing, workload } from "../support/cluster.js";
import { folder } from "../support/repo.js";
import { SERVE } from "../support/stack.js";

const { createProviderContext, kubernetesProvider } = testing();

// A registry that has no image, and is overloaded when it is asked for one named "busy".
const registry = createServer(({ url }, response) => response.writeHead(url.includes("busy") ? 503 : 404).end());
await once(registry.listen(0, "127.0.0.1"), "listening");
afterAll(() => registry.close());
const from = (name) => ({ container: { image: `127.0.0.1:${registry.address().port}/${name}:1` } });

const readinessProbe = { tcpSocket: { port: 8080 } };
const broken = (name, script, { container, pod } = {}) =>
  workload(name, script, { container: { readinessProbe, ...container }, pod })[0];

/** The object, what follows its pod's name in the message, and a line of its log. */
const CASES = {
  "an image that does not exist": [broken("gone", "true", from("gone")), "cannot get the image .*gone:1.*not found"],
  "a registry that is down": [broken("busy", "true", from("busy")), "cannot get the image .*503"],
  "a crash loop": [
    broken("loop", "echo no settings; exit 3"),
    String.raw`keeps crashing \(CrashLoopBackOff\): it exited with code 3`,
    "no settings",
  ],
  "a pod that fits no node": [
    broken("large", "true", { container: { resources: { requests: { cpu: "999" } } } }),
    "is unschedulable: .*Insufficient cpu",
  ],
  "a failed Job": [
    job("migrate", "echo bad column; exit 5"),
    "is a Job that failed .*: it exited with code 5",
    "bad column",
  ],
  "a missing Secret": [
    broken("keyless", "true", { container: { envFrom: [{ secretRef: { name: "keys" } }] } }),
    'cannot start .*secret "keys" not found',
  ],
};
const unset = broken("unset", SERVE, {
  container: { volumeMounts: [{ name: "v", mountPath: "/v" }] },
  pod: { volumes: [{ name: "v", configMap: { name: "conf" } }] },
});
const denied = broken("denied", "true", { pod: { serviceAccountName: "nobody" } });

async function launched(objects) {
  const cleanups = [];
  const src = folder({ "app.yaml": documents(objects) }, { cleanup: (it) => cleanups.push(it) });
  const context = await createProviderContext({
    src,
    manifest: { phases: { launch: { kubernetes: { manifests: "app.yaml" } } } },
  });
  const stack = await (await kubernetesProvider.plan(context)).launch({ readyTimeoutMs: 0 });
  const remove = async () => {
    stack.detach();
    await context[Symbol.asyncDispose]();
    for (const cleanup of cleanups) cleanup();
  };
  return { context, stack, remove };
}

// One stack has them all, and each is waited for by itself. The contract suite follows a crash and OOMKilled to the result.
let context, stack;
beforeAll(async () => {
  const all = await launched([...Object.values(CASES).map(([object]) => object), unset, denied]);
  ({ context, stack } = all);
  return all.remove;
});

/** The time allowed is longer than a test's, so this ends only if the wait gives up by itself. */
async function failureOf({ kind, metadata }, within = stack) {
  return (await within.readiness()).finished([`${kind}/${metadata.name}`], 600_000).catch((error) => error);
}

test.concurrent.for(Object.keys(CASES))("%s is named at once, with its pod", async (title, { expect }) => {
  const [object, cause, log] = CASES[title];
  const { name } = object.metadata;
  expect(await failureOf(object)).toMatchObject({
    name: name === "busy" ? "Error" : "Failure",
    message: expect.stringMatching(new RegExp(String.raw`^service ${name} \(pod ${name}-[\w-]+\) ${cause}`)),
  });
  if (log) expect(await text(stack.logs(name, { tail: 5 }))).toContain(log);
});

test.concurrent("so is a workload that is denied its pods", async ({ expect }) => {
  expect((await failureOf(denied)).message).toMatch(/^service denied is denied its pods: .*"nobody" not found/);
});

test.concurrent("so is a missing ConfigMap, but not once it has been made and only the kubelet is behind", async ({
  expect,
}) => {
  expect((await failureOf(unset)).message).toMatch(/^service unset .* cannot start .*configmap "conf" not found/);
  await api(`/api/v1/namespaces/${stack.namespace}/configmaps`, "POST", { metadata: { name: "conf" } });
  const { watch } = await stack.readiness();
  await expect.poll(() => watch.stillLacks('configmap "conf" not found')).toBe(false);
  expect(await failureOf(unset)).toBeUndefined();
});

// In a stack of its own: beside a Job that is at work, a missing Secret is given more time.
test.concurrent("a Job that has tries left is waited for, until Kubernetes fails it", async ({
  expect,
  onTestFinished,
}) => {
  const retried = job("retried", "exit 6", { spec: { backoffLimit: 100, parallelism: 2, completions: 2 } });
  const { stack: own, remove } = await launched([retried]);
  onTestFinished(remove);
  const readiness = await own.readiness();
  const failedPods = () => readiness.watch.pods.items.filter(({ status }) => status.phase === "Failed").length;
  await expect.poll(failedPods).toBeGreaterThan(1);
  await expect(readiness.finished(["Job/retried"], 0)).rejects.toThrow(/^the time is up, and service retried /);
  await api(`/apis/batch/v1/namespaces/${own.namespace}/jobs/retried`, "PATCH", { spec: { backoffLimit: 1 } });
  expect((await failureOf(retried, own)).message).toMatch(/is a Job that failed \(BackoffLimitExceeded\)/);
});

test.concurrent.for([
  ["a misspelt field", broken("typo", "true", { container: { evn: [] } }), /Deployment\/typo: .*unknown field ".*evn"/],
  [
    "a right outside the namespace, should the rules miss it",
    { apiVersion: "rbac.authorization.k8s.io/v1", kind: "ClusterRole", metadata: { name: "wide" } },
    /ClusterRole\/wide: .*:testenv-run" cannot create resource "clusterroles"/,
  ],
])("the API server refuses %s", async ([, object, message], { expect }) => {
  const creating = new Applier(context, await clusterOf(context)).create([{ object }]);
  await expect(creating).rejects.toMatchObject({ name: "Failure", message: expect.stringMatching(message) });
});
