import { type KubeObject, nameOf, type Stage, type Staged, typeOf } from "./objects.js";
import { annotationList, hookEvents } from "./rules/lifecycle.js";
import { DEFINITION, type Draft } from "./rules/rule.js";

/** What a pod needs comes before the pod, as in Helm's order. Other kinds come last, and webhooks after those. */
const KINDS = [
  ...["NetworkPolicy", "ResourceQuota", "LimitRange", "PodDisruptionBudget", "ServiceAccount", "Secret", "ConfigMap"],
  ...["PersistentVolumeClaim", "ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding", "Service", "DaemonSet"],
  ...["Pod", "ReplicationController", "ReplicaSet", "Deployment", "HorizontalPodAutoscaler", "StatefulSet", "Job"],
  ...["CronJob", "Ingress"],
];

/** The steps of `helm install`: CRDs, pre-install hooks one by one, the stack, and at once the post-install hooks. */
export function stagesOf(draft: Draft): Stage[] {
  const staged = (object: KubeObject, waitFor?: Staged["waitFor"]): Staged => ({
    object: structuredClone(object),
    clusterWide: draft.clusterWide.has(object),
    waitFor,
  });
  const definitions = draft.ofType(DEFINITION);
  const rest = draft.objects.filter((object) => !definitions.includes(object)).sort((a, b) => rankOf(a) - rankOf(b));
  const hooks = (event: string): Stage[] => {
    const all = rest.filter((object) => hookEvents(object).includes(event)).sort(byWeightAndName);
    // A Job or a Pod that has ended does nothing more, and its log is worth keeping.
    const spent = all.filter(
      (it) => !runs(it) && annotationList(it, "helm.sh/hook-delete-policy").includes("hook-succeeded"),
    );
    return all.map((object) => ({
      name: `the ${event} hook ${nameOf(object)}`,
      objects: [staged(object, runs(object) ? "completed" : undefined)],
      remove: object === all.at(-1) ? spent : [],
    }));
  };
  const ordinary = rest.filter((object) => hookEvents(object).length === 0);
  const stages = [
    { name: "the CRDs", objects: definitions.map((object) => staged(object, "established")), remove: [] },
    ...hooks("pre-install"),
    { name: "the stack", objects: ordinary.map((object) => staged(object)), remove: [] },
    ...hooks("post-install"),
  ].filter(({ objects }) => objects.length > 0);
  makeRoom(stages);
  return stages;
}

/** Has an object removed just before a later stage takes its name. */
function makeRoom(stages: Stage[]): void {
  const idOf = (object: KubeObject): string => `${typeOf(object)}/${object.metadata.name}`;
  const standing = new Map<string, KubeObject>();
  for (const [index, { objects, remove }] of stages.entries()) {
    for (const { object } of objects) {
      const earlier = standing.get(idOf(object));
      if (earlier) stages[index - 1]?.remove.push(earlier);
    }
    for (const { object } of objects) standing.set(idOf(object), object);
    for (const object of remove) standing.delete(idOf(object));
  }
}

function runs(object: KubeObject): boolean {
  return ["Job.batch", "Pod"].includes(typeOf(object));
}

function rankOf({ kind }: KubeObject): number {
  return KINDS.includes(kind) ? KINDS.indexOf(kind) : KINDS.length + Number(kind.endsWith("WebhookConfiguration"));
}

function byWeightAndName(one: KubeObject, other: KubeObject): number {
  const weightOf = (hook: KubeObject): number => Number(annotationList(hook, "helm.sh/hook-weight")[0]) || 0;
  // The rules prefix the names of roles and bindings.
  const [a = "", b = ""] = [one, other].map(({ metadata }) => String(metadata.name).replace(/^cluster:/, ""));
  return weightOf(one) - weightOf(other) || Number(a > b) - Number(a < b);
}
