import { Failure, messageOf } from "../../errors.js";
import type { LoadedManifest } from "../../manifest/loaded.js";
import type { Connections } from "../connections.js";
import type { Diagnosis } from "../platform.js";
import type { Cluster } from "./cluster.js";
import { chosenCluster } from "./connection.js";
import { namespaceOf } from "./names.js";

/** What a run does with the user's own rights: verb, resource, and API group. */
const ON_CLUSTER = ["create namespaces", "list namespaces", "patch namespaces", "delete namespaces"];
const IN_NAMESPACE = [
  "create serviceaccounts",
  "create serviceaccounts/token",
  "impersonate serviceaccounts",
  "create rolebindings rbac.authorization.k8s.io",
  "watch pods",
  "deletecollection pods",
  "get pods/log",
  "get pods/exec",
  "get pods/portforward",
];

export async function diagnose(connections: Connections, loaded: LoadedManifest): Promise<Diagnosis[]> {
  const check = "cluster";
  let cluster: Cluster;
  try {
    cluster = await chosenCluster(connections, loaded);
  } catch (error) {
    const fix =
      (error instanceof Failure && error.blame.help) ||
      "install kubectl, start the cluster, and see that `kubectl get namespaces` works";
    return [{ check, status: "fail", detail: messageOf(error), fix }];
  }
  const { api, pin, isLocal } = cluster;
  const [{ gitVersion }, rights] = await Promise.all([
    api.get<{ gitVersion: string }>("/version"),
    checkRights(cluster, loaded),
  ]);
  const detail = `Kubernetes ${gitVersion} at ${pin.server}, by the ${isLocal ? "local " : ""}context "${pin.context}"`;
  return [{ check, status: "pass", detail }, rights];
}

async function checkRights({ api }: Cluster, { manifest }: LoadedManifest): Promise<Diagnosis> {
  const check = "rights";
  const lacking = async (right: string): Promise<string[]> => {
    const [verb, path = "", group = ""] = right.split(" ");
    const [resource, subresource] = path.split("/");
    const namespace = ON_CLUSTER.includes(right) ? undefined : namespaceOf({ repo: manifest.repo, slot: "doctor" });
    // A review is answered, and not stored.
    const { status } = await api.create<{ status: { allowed: boolean } }>(
      "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews",
      { spec: { resourceAttributes: { verb, group, resource, subresource, namespace } } },
    );
    return status.allowed ? [] : [`${verb} ${path}`];
  };
  const missing = (await Promise.all([...ON_CLUSTER, ...IN_NAMESPACE].map(lacking))).flat();
  if (missing.length === 0)
    return { check, status: "pass", detail: "this context may make a namespace, and work in it" };
  return {
    check,
    // Some clusters give whoever makes a namespace the rights in it.
    status: missing.some((right) => ON_CLUSTER.includes(right)) ? "fail" : "warn",
    detail: `this context may not ${missing.join(", ")}`,
    fix: "ask for the rights to create, list, patch and delete namespaces, and for the role admin in them",
  };
}
