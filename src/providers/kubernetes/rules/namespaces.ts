import { listed } from "../../../manifest/loader/findings.js";
import { selects } from "../../../platforms/kubernetes/objects.js";
import { mapsAt, mapsWithin, nameOf } from "../objects.js";
import { DEFINITION, type Draft, type Facts } from "./rule.js";

const NAME_LABEL = "kubernetes.io/metadata.name";
/** A label may be called `namespace`, and has to match its selector. */
const LABELS = /^(labels|matchLabels|selector|nodeSelector|annotations)$/;

/** Every object goes to the run's namespace, but for those that stay cluster-wide. */
export function fixedNamespaces(draft: Draft, facts: Facts): void {
  const written = new Set<string>();
  for (const object of draft.objects) {
    const { metadata } = object;
    if (draft.clusterWide.has(object)) delete metadata.namespace;
    else {
      if (metadata.namespace && metadata.namespace !== facts.namespace) written.add(metadata.namespace);
      metadata.namespace = facts.namespace;
    }
  }
  if (written.size === 0) return;
  draft.change(
    "namespace",
    undefined,
    `what the files put in ${listed([...written], "and")} goes to ${facts.namespace}`,
  );
}

/** Fields and selectors that name a namespace of the stack: a policy's peer, a webhook's service, an operator's target. */
export function namespaceReferences(draft: Draft, facts: Facts): void {
  const { homes } = draft;
  const declared = draft.leftOut
    .filter(({ kind }) => kind === "Namespace")
    .map(({ metadata }) => metadata.labels ?? {});
  const definitions = draft.ofType(DEFINITION);
  for (const object of draft.objects) {
    const followed = new Set<string>();
    const follow = (name: unknown): unknown => {
      if (typeof name !== "string" || !homes.has(name)) return name;
      followed.add(name);
      return facts.namespace;
    };
    // The rest of a CRD is a schema.
    const parts = definitions.includes(object) ? mapsAt(object, "spec.conversion") : [object.spec, object.webhooks];
    for (const map of mapsWithin(parts, LABELS)) {
      for (const key of Object.keys(map).filter((it) => /^(\w+N|n)amespaces?$/.test(it))) {
        const value = map[key];
        map[key] = Array.isArray(value) ? value.map(follow) : follow(value);
      }
      for (const selector of mapsAt(map, "namespaceSelector")) {
        for (const labels of mapsAt(selector, "matchLabels")) {
          if (NAME_LABEL in labels) labels[NAME_LABEL] = follow(labels[NAME_LABEL]);
          // The run's namespace has none of the labels that the files give theirs.
          else if (declared.some((own) => selects(labels as typeof own, own)))
            selector.matchLabels = { [NAME_LABEL]: facts.namespace };
        }
        for (const term of mapsAt(selector, "matchExpressions.*")) {
          if (term.key === NAME_LABEL && Array.isArray(term.values)) term.values = term.values.map(follow);
        }
      }
    }
    if (followed.size === 0) continue;
    draft.change(
      "namespace",
      nameOf(object),
      `refers to the run's namespace in place of ${listed([...followed], "and")}`,
    );
  }
}

/** Policies add up, so one of the stack's own would open what `launch.egress` closes. None holds for the node's network. */
export function egressPolicies(draft: Draft, facts: Facts): void {
  if (!facts.restrictsEgress) return;
  for (const [name] of draft.pods.filter(([, pod]) => pod.hostNetwork)) {
    const message = "is on the node's network, where launch.egress cannot be enforced";
    draft.reject("egress", name, message, "remove hostNetwork, or launch.egress");
  }
  for (const policy of draft.ofType("NetworkPolicy.networking.k8s.io")) {
    for (const spec of mapsAt(policy, "spec").filter(({ egress }) => egress)) {
      delete spec.egress;
      draft.change("egress", nameOf(policy), "loses its egress rules: launch.egress decides what the stack may reach");
    }
  }
}
