import { isDeepStrictEqual } from "node:util";
import { SLOT_LABEL } from "../../../isolation/labels.js";
import { listed } from "../../../manifest/loader/findings.js";
import { type KubeObject, mapIn, mapsAt, nameOf, textsAt, typeOf } from "../objects.js";
import { DEFINITION, type Draft, type Facts } from "./rule.js";

const MONITORING = "the live stack's monitoring would count the copy, and alert on it";

/** What a copy can do without, by `typeOf`, and why. */
const NEEDLESS: [RegExp, string][] = [
  [/^Namespace$/, "the run has a namespace of its own"],
  [/^(PersistentVolume|StorageClass\.storage\.k8s\.io)$/, "it is cluster-wide, and the run's claims get new volumes"],
  [/^PriorityClass\.scheduling\.k8s\.io$/, "it is cluster-wide, and the run's pods have no priority"],
  [
    /^(IngressClass|GatewayClass\.gateway)\.networking\.k8s\.io$/,
    "it is cluster-wide, and tests reach Services directly",
  ],
  [/^(\w+Monitor|Probe|PrometheusRule|AlertmanagerConfig|ScrapeConfig)\.monitoring\.coreos\.com$/, MONITORING],
  [/^(Cluster)?(PodMonitoring|Rules)\.monitoring\.googleapis\.com$/, MONITORING],
];

/** Kubernetes' own groups. Snapshots are an add-on whose objects lie outside the cluster. */
const BUILT_IN = /^\w+(\.(apps|batch|autoscaling|policy|(?!snapshot\.)[\w.-]+\.k8s\.io))?$/;
const WEBHOOKS = /^(Validating|Mutating)WebhookConfiguration\.admissionregistration\.k8s\.io$/;

export function needless(draft: Draft): void {
  for (const object of draft.objects) {
    const why = NEEDLESS.find(([type]) => type.test(typeOf(object)))?.[1];
    if (why) draft.leaveOut("kind", object, why);
  }
}

/** A CRD cannot be renamed. Replacing the cluster's would change live objects, and deleting it would delete them. */
export function definitions(draft: Draft, facts: Facts): void {
  for (const definition of draft.ofType(DEFINITION)) {
    const name = nameOf(definition);
    const present = facts.definitions.find(({ metadata }) => metadata.name === definition.metadata.name);
    if (present && !isDeepStrictEqual(schemasOf(present), schemasOf(definition)))
      draft.warn("cluster-wide", name, "differs from the cluster's, which is the one that the run tests");
    // One that another run made would go with that run, unless this one becomes an owner too.
    const isLasting = present?.metadata.labels?.[SLOT_LABEL] === undefined;
    if (isLasting && facts.kinds.some((kind) => typeOf(kind) === definedType(definition))) {
      // It is as allowed as it was before the cluster had it.
      draft.shares(name, "cluster-wide");
      draft.leaveOut("cluster-wide", definition, "the cluster has it already");
    } else {
      const message = "is cluster-wide, and removing it with the run deletes all objects of its kind";
      const instead = "install it in the cluster beforehand";
      draft.refuse({ rule: "cluster-wide", service: name, entry: "cluster-wide", message, instead });
    }
    draft.clusterWide.add(definition);
  }
}

/** Whether a kind is cluster-wide is asked of the cluster, or of the CRD that comes with it. */
export function scopes(draft: Draft, facts: Facts): void {
  const brought = new Map(draft.ofType(DEFINITION).map((definition) => [definedType(definition), definition]));
  const served = new Map(facts.kinds.map((kind) => [`${kind.apiVersion} ${kind.kind}`, kind.namespaced]));
  for (const object of draft.objects.filter((it) => it.apiVersion !== "" && !draft.clusterWide.has(it))) {
    const [service, type] = [nameOf(object), typeOf(object)];
    const [scope] = textsAt(brought.get(type), "spec.scope");
    const namespaced = scope ? scope === "Namespaced" : served.get(`${object.apiVersion} ${object.kind}`);
    if (namespaced === undefined) rejectUnserved(draft, object, facts);
    else if (!namespaced) {
      const isWebhook = WEBHOOKS.test(type);
      const message = isWebhook
        ? "is cluster-wide, though the run's copy of it would hold for the run's namespace only"
        : "is cluster-wide, so the live stack would share it";
      draft.refuse({
        rule: "cluster-wide",
        service,
        entry: "cluster-wide",
        message,
        instead: "leave it out of the files",
      });
      draft.clusterWide.add(object);
      if (isWebhook) confineWebhooks(object, facts);
    } else if (!BUILT_IN.test(type) && !brought.has(type)) {
      const message = "is acted on by an operator, which may make, change or delete things outside the run's namespace";
      draft.refuse({ rule: "operator", service, entry: type, message, instead: "leave it out of the files" });
    }
  }
}

function rejectUnserved(draft: Draft, object: KubeObject, { kinds }: Facts): void {
  const versions = kinds.filter(({ kind }) => kind === object.kind).map(({ apiVersion }) => apiVersion);
  const help =
    versions.length > 0
      ? `the cluster serves ${object.kind} as ${listed(versions)}`
      : "correct its kind, install its CRD, or leave it out of the files";
  draft.reject(
    "kind",
    nameOf(object),
    `is a ${object.apiVersion} ${object.kind}, which the cluster does not serve`,
    help,
  );
}

function confineWebhooks(configuration: KubeObject, { namespace }: Facts): void {
  configuration.metadata.name = `${namespace}.${configuration.metadata.name}`;
  for (const webhook of mapsAt(configuration, "webhooks.*")) {
    mapIn(mapIn(webhook, "namespaceSelector"), "matchLabels")["kubernetes.io/metadata.name"] = namespace;
    const rules = mapsAt(webhook, "rules.*").map((rule) => {
      const operations = textsAt(rule, "operations.*").flatMap((it) =>
        it === "*" ? ["CREATE", "UPDATE", "CONNECT"] : it,
      );
      // No selector holds for cluster-wide objects. And once the webhook's pod is gone, nothing could be deleted.
      return { ...rule, scope: "Namespaced", operations: operations.filter((operation) => operation !== "DELETE") };
    });
    webhook.rules = rules.filter(({ operations }) => operations.length > 0);
  }
}

function definedType(definition: KubeObject): string {
  return ["spec.names.kind", "spec.group"].flatMap((path) => textsAt(definition, path)).join(".");
}

function schemasOf(definition: KubeObject): unknown[] {
  return mapsAt(definition, "spec.versions.*").map(({ name, schema }) => [name, schema]);
}
