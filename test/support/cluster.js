import { join } from "node:path";
import { execa } from "execa";
import { onTestFinished } from "vitest";
import { stringify } from "yaml";
import { folder, manifest, unique, write } from "./repo.js";
import { SERVE } from "./stack.js";

if (!process.env.TEST_KUBECONFIG) throw new Error("these tests need a cluster: put scripts/with-cluster in front");

/** As the cluster's administrator. */
export async function kubectl(...args) {
  return (await execa("kubectl", args)).stdout;
}

export const documents = (objects) => objects.map((object) => stringify(object)).join("---\n");

export async function apply(objects, ...args) {
  await execa("kubectl", ["apply", "-f", "-", ...args], { input: documents(objects) });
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
  await kubectl("create", "namespace", name);
  cleanup(() => kubectl("delete", "namespace", name, "--wait=false", "--ignore-not-found"));
  if (objects.length > 0) await apply(objects, "-n", name);
  if (objects.some(({ kind }) => kind === "Deployment"))
    await kubectl("wait", "-n", name, "deployment", "--all", "--for=condition=Available", "--timeout=100s");
  return name;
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
  const kinds = "namespaces,pods,clusterroles,clusterrolebindings";
  const { items } = JSON.parse(await kubectl("get", kinds, "--all-namespaces", "-o", "json"));
  return items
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
  const enforce = `flock "$0" ${process.execPath} ${join(import.meta.dirname, "network-policy.js")}`;
  write(process.env.CLUSTER_POD_HOOKS, {
    [prefix]: `#!/bin/sh\ncase $CNI_ARGS in *NAMESPACE=${prefix}*) ${enforce}; esac\n`,
  });
}
