import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { createRequire } from "node:module";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { execa } from "execa";
import { onTestFinished } from "vitest";
import { parse, stringify } from "yaml";
import { folder, manifest, unique, write } from "./repo.js";
import { SERVE } from "./stack.js";

if (!process.env.TEST_KUBECONFIG) throw new Error("these tests need a cluster: put scripts/with-cluster in front");

const config = parse(readFileSync(process.env.TEST_KUBECONFIG, "utf8"));
/** The cluster's entry in a kubeconfig, and its administrator's. */
export const [{ cluster: server }, { user: admin }] = [config.clusters[0], config.users[0]];

/** A kubeconfig's content. By default its namespace does not exist: runs would watch `default`, which all files share. */
export function kubeconfig({ name = "test-cluster", cluster = server, user = admin, namespace = "absent" } = {}) {
  return {
    "current-context": name,
    contexts: [{ name, context: { cluster: name, user: name, namespace } }],
    clusters: [{ name, cluster }],
    users: [{ name, user }],
  };
}

process.env.KUBECONFIG = `${process.env.TEST_KUBECONFIG}.${unique("test")}`;
writeFileSync(process.env.KUBECONFIG, stringify(kubeconfig()));

/** A call of the API as the administrator, which costs far less than a start of kubectl. */
export async function api(path, method = "GET", body = undefined) {
  const type = method === "PATCH" ? "application/merge-patch+json" : "application/json";
  const headers = { authorization: `Bearer ${admin.token}`, "content-type": type };
  const sent = request(server.server + path, { method, headers, ca: readFileSync(server["certificate-authority"]) });
  const [response] = await once(sent.end(JSON.stringify(body)), "response");
  const answer = await json(response);
  if (response.statusCode >= 300) throw new Error(`${method} ${path}: ${answer.message}`);
  return answer;
}

/** As the cluster's administrator. */
export async function kubectl(...args) {
  return (await execa("kubectl", args)).stdout;
}

export const documents = (objects) => objects.map((object) => stringify(object)).join("---\n");

export async function create(objects, ...args) {
  await execa("kubectl", ["create", "--validate=false", "-f", "-", ...args], { input: documents(objects) });
}

/** A Deployment of testbox that runs this script, and its Service on port 8080. The rest is merged into each spec. */
export function workload(name, script = SERVE, { container, pod, service } = {}) {
  const labels = { app: name };
  const containers = [{ name, image: "testbox:1", command: ["sh", "-c", script], ...container }];
  const template = { metadata: { labels }, spec: { terminationGracePeriodSeconds: 0, containers, ...pod } };
  return [
    {
      apiVersion: "apps/v1",
      kind: "Deployment",
      metadata: { name },
      spec: { selector: { matchLabels: labels }, template },
    },
    {
      apiVersion: "v1",
      kind: "Service",
      metadata: { name },
      spec: { selector: labels, ports: [{ port: 8080 }], ...service },
    },
  ];
}

/** Starts these objects the plain way in a new namespace, and resolves to its name once the Deployments are ready. */
export async function liveNamespace(objects = [], { name = unique("live"), cleanup = onTestFinished } = {}) {
  await api("/api/v1/namespaces", "POST", { metadata: { name } });
  cleanup(() => removeNamespace(name));
  if (objects.length > 0) await create(objects, "-n", name);
  if (objects.some(({ kind }) => kind === "Deployment"))
    await kubectl("wait", "-n", name, "deployment", "--all", "--for=condition=Available", "--timeout=100s");
  return name;
}

export async function removeNamespace(name) {
  await api(`/api/v1/namespaces/${name}`, "DELETE");
  await api(`/api/v1/namespaces/${name}/pods?gracePeriodSeconds=0`, "DELETE");
}

/** A repo that launches these objects. `actions` are invokes by name; `launch` and `phases` are merged in. */
export function clusterRepo(objects, { actions, launch, phases, files, cleanup, ...rest } = {}) {
  const listed = Object.entries(actions ?? { ok: { invoke: { run: "true" } } });
  const test = { policy: "run-all", actions: listed.map(([name, action]) => ({ name, ...action })) };
  const launching = { ...launch, kubernetes: { manifests: "k8s", ...launch?.kubernetes } };
  return folder(
    {
      "k8s/app.yaml": documents(objects),
      ...manifest({ ...rest, phases: { launch: launching, test, ...phases } }),
      ...files,
    },
    { cleanup },
  );
}

/** The pods, cluster-wide objects and namespaces whose name or labels hold the slot. A terminating namespace is gone. */
export async function clusterLeftovers(slot) {
  const rbac = "/apis/rbac.authorization.k8s.io/v1";
  const paths = ["/api/v1/namespaces", "/api/v1/pods", `${rbac}/clusterroles`, `${rbac}/clusterrolebindings`];
  return (await Promise.all(paths.map((path) => api(path))))
    .flatMap(({ kind, items }) => items.map(({ metadata }) => ({ kind: kind.replace(/List$/, ""), metadata })))
    .filter(({ metadata: { name, namespace, labels } }) => JSON.stringify([name, namespace, labels]).includes(slot))
    .filter(({ kind, metadata }) => kind !== "Namespace" || !metadata.deletionTimestamp)
    .map(({ kind, metadata }) => `${kind} ${metadata.name}`);
}

/** A Job of testbox that runs this script once. */
export function job(name, script, { metadata, spec, container, pod } = {}) {
  const containers = [{ name, image: "testbox:1", command: ["sh", "-c", script], ...container }];
  const template = { spec: { restartPolicy: "Never", containers, ...pod } };
  return {
    apiVersion: "batch/v1",
    kind: "Job",
    metadata: { name, ...metadata },
    spec: { backoffLimit: 0, template, ...spec },
  };
}

/** From now on, egress policies are enforced in the namespaces whose name starts so. */
export function enforcePolicies(prefix) {
  const policies = `${server.server}/apis/networking.k8s.io/v1/namespaces/$NAMESPACE/networkpolicies`;
  const script = `#!/bin/sh
export NAMESPACE=$(echo "$CNI_ARGS" | sed 's/.*K8S_POD_NAMESPACE=//; s/;.*//')
case $NAMESPACE in ${prefix}*) ;; *) exit ;; esac
export POLICIES="$(curl -s --cacert ${server["certificate-authority"]} -H "authorization: Bearer ${admin.token}" ${policies})"
case $POLICIES$(iptables -w -S) in
  *egress* | *$CNI_CONTAINERID*) flock "$0" ${process.execPath} ${join(import.meta.dirname, "network-policy.js")}
esac
`;
  write(process.env.CLUSTER_POD_HOOKS, { [prefix]: script });
}

/** The package's `testing` entry as it is built. Node loads that for a fraction of what vitest takes over the source. */
export const testing = () => createRequire(import.meta.url)(join(process.env.TESTENV_DIST, "testing.js"));
