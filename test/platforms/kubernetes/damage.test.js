import { expect, test } from "vitest";
import { advance, beginHistory, findDamage } from "../../../src/platforms/kubernetes/live/damage.js";
import { forwardedPorts } from "../../../src/platforms/kubernetes/live/ports.js";
import { snapshotOf } from "../../../src/platforms/kubernetes/live/snapshot.js";

const VERSIONS = {
  Deployment: "apps/v1",
  StatefulSet: "apps/v1",
  ScaledObject: "keda.sh/v1",
  Database: "example.com/v1",
};
const object = (kind, name, { metadata, ...rest } = {}) => ({
  ...{ apiVersion: VERSIONS[kind] ?? "v1", kind, ...rest },
  metadata: { name, uid: `${kind}/${name}`, namespace: "shop", resourceVersion: "1", generation: 1, ...metadata },
});
const ownedBy = ({ kind, metadata: { uid } }) => ({ ownerReferences: [{ kind, uid, controller: true }] });
const wrote = (manager, fieldsV1, subresource) => ({ manager, fieldsV1, subresource });
const REPLICAS = { "f:spec": { "f:replicas": {} } };
const gone = (it) => ({ ...it, gone: true });

function damage(before, steps) {
  const histories = new Map();
  for (const [index, { gone, ...it }] of [...before, ...steps].entries()) {
    const snapshot = snapshotOf(it, { ...it, plural: `${it.kind.toLowerCase()}s` });
    if (!histories.has(it.metadata.uid)) histories.set(it.metadata.uid, beginHistory(snapshot, index >= before.length));
    advance(histories.get(it.metadata.uid), snapshot, gone);
  }
  return findDamage(histories, { namespaces: ["shop"], ignore: [] });
}

const scaled = (replicas, generation, ...managedFields) =>
  object("StatefulSet", "db", {
    spec: { replicas },
    status: { replicas, updatedReplicas: replicas },
    metadata: { generation, managedFields },
  });
const db = scaled(2, 1, wrote("helm", REPLICAS));
const pod = object("Pod", "db-1", { metadata: ownedBy(db) });
const byAutoscaler = wrote("kube-controller-manager", REPLICAS, "scale");
const disrupted = (reason) =>
  gone({ ...pod, status: { conditions: [{ type: "DisruptionTarget", status: "True", reason }] } });
const database = object("Database", "main");
const operator = wrote("operator", { "f:metadata": { "f:ownerReferences": {} }, "f:data": { "f:a": {} } });
const child = (data, ...managedFields) =>
  object("ConfigMap", "child", { data, metadata: { ...ownedBy(database), managedFields } });
const wide = (kind, name, rest) =>
  object(kind, name, { ...rest, metadata: { namespace: undefined, managedFields: [wrote("helm", {})] } });
const binding = (namespace) => wide("ClusterRoleBinding", "reader", { subjects: [{ namespace }] });
const crd = wide("CustomResourceDefinition", "databases.example.com");
const keda = object("ScaledObject", "db", { spec: { scaleTargetRef: { name: "db" } } });
const webhook = wide("ValidatingWebhookConfiguration", "check");

test.each([
  ["an autoscaler takes a pod away", [db, pod], [gone(pod), scaled(1, 2, byAutoscaler)], []],
  ["a pending pod is scheduled", [pod], [{ ...pod, spec: { nodeName: "node" } }], []],
  ["KEDA scales to nothing", [db, keda], [scaled(0, 2)], []],
  [
    "a pod is deleted while its workload grows",
    [db, pod],
    [scaled(3, 2, byAutoscaler), gone(pod)],
    ["Pod shop/db-1 was removed"],
  ],
  [
    "a user scales, and the autoscaler undoes it",
    [db],
    [scaled(1, 2, wrote("kubectl", REPLICAS, "scale")), scaled(2, 3, byAutoscaler)],
    ["StatefulSet shop/db was changed and changed back (spec.replicas)"],
  ],
  ["a pod is preempted", [db, pod], [disrupted("PreemptionByScheduler")], []],
  ["a node is drained", [db, pod], [disrupted("EvictionByEvictionAPI")], ["Pod shop/db-1 was removed"]],
  ["an operator rewrites what it owns", [database, child({ a: "1" }, operator)], [child({ a: "2" }, operator)], []],
  [
    "a user adds to it",
    [database, child({ a: "1" }, operator)],
    [child({ a: "1", b: "1" }, operator, wrote("kubectl", { "f:data": { "f:b": {} } }))],
    ["ConfigMap shop/child was changed (data.b)"],
  ],
  [
    "a binding is turned to another namespace",
    [binding("shop")],
    [binding("copy")],
    ["ClusterRoleBinding reader was changed (subjects)"],
  ],
  ["a neighbour's binding goes", [binding("blog")], [gone(binding("blog"))], []],
  [
    "the CRD of a live object goes",
    [database, crd],
    [gone(crd)],
    ["CustomResourceDefinition databases.example.com was removed"],
  ],
  ["a webhook is left behind", [db], [webhook], ["ValidatingWebhookConfiguration check was added"]],
  [
    "the namespace goes",
    [wide("Namespace", "shop"), db],
    [gone(db), gone(wide("Namespace", "shop"))],
    ["Namespace shop was removed"],
  ],
])("%s", (_, before, steps, expected) => {
  expect(damage(before, steps)).toEqual(expected);
});

test.each([
  ["/usr/bin/kubectl -n shop port-forward svc/api 8080:http 5432 :80", [8080, 5432]],
  ["k3s kubectl port-forward -v 6 --address 0.0.0.0 api -- 9000", [9000]],
  ["grep port-forward 8080", []],
])("the local ports of `%s`", (line, ports) => {
  expect(forwardedPorts(line.split(" "))).toEqual(ports);
});
