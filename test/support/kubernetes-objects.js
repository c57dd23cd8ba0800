import { parseAllDocuments } from "yaml";
import { rewrite } from "../../src/providers/kubernetes/rules/index.js";

export const RUN = "shop-test-s1";

const served = (apiVersion, namespaced, kinds) => kinds.split(" ").map((kind) => ({ apiVersion, kind, namespaced }));

const KINDS = [
  ...served("v1", true, "Pod Service ConfigMap Secret ServiceAccount PersistentVolumeClaim Endpoints"),
  ...served("v1", false, "Namespace PersistentVolume"),
  ...served("apps/v1", true, "Deployment StatefulSet"),
  ...served("batch/v1", true, "Job CronJob"),
  ...served("rbac.authorization.k8s.io/v1", true, "Role RoleBinding"),
  ...served("rbac.authorization.k8s.io/v1", false, "ClusterRole ClusterRoleBinding"),
  ...served("networking.k8s.io/v1", true, "Ingress NetworkPolicy"),
  ...served("discovery.k8s.io/v1", true, "EndpointSlice"),
  ...served("admissionregistration.k8s.io/v1", false, "ValidatingWebhookConfiguration"),
  ...served("apiextensions.k8s.io/v1", false, "CustomResourceDefinition"),
  ...served("cert-manager.io/v1", true, "Certificate"),
  ...served("cert-manager.io/v1", false, "ClusterIssuer"),
];

export const storageClass = (name, { standard, ...fields } = {}) => ({
  metadata: { name, annotations: standard && { "storageclass.kubernetes.io/is-default-class": "true" } },
  ...fields,
});

const FACTS = {
  slot: "s1",
  namespace: RUN,
  share: [],
  kinds: KINDS,
  services: [],
  storageClasses: [storageClass("standard", { standard: true })],
  definitions: [],
  images: new Map(),
  restrictsEgress: false,
};

/** Puts objects, or a YAML list of them, through the rules. `is: Kind/name` stands for a known kind's head. */
export function isolated(written, facts = {}) {
  const list = typeof written === "string" ? parseAllDocuments(written)[0].toJS() : written;
  const objects = list.map(({ is, ...object }) => {
    if (is === undefined) return object;
    const [kind, name] = is.split("/");
    const { apiVersion } = KINDS.find((it) => it.kind === kind) ?? {};
    return { apiVersion, kind, ...object, metadata: { name, ...object.metadata } };
  });
  const all = { ...FACTS, ...facts };
  const draft = rewrite(objects, all);
  const names = draft.objects.map(({ kind, metadata }) => `${kind}/${metadata.name}`);
  return {
    draft,
    facts: all,
    names,
    get: (name) => draft.objects[names.indexOf(name)],
    /** The `share` entry of each refusal, or its message where there is none. */
    refused: draft.refusals.map(({ share, message }) => share ?? message),
    warnings: draft.changes.filter(({ warning }) => warning).map(({ message }) => message),
  };
}
