import { selects } from "../../../platforms/kubernetes/objects.js";
import { type KubeObject, mapsAt, nameOf, textsAt } from "../objects.js";
import type { Draft, Facts } from "./rule.js";

const GROUP = "rbac.authorization.k8s.io";
const ACCOUNT = /^(system:serviceaccounts?:)([^:]+)(?=:|$)/;

/**
 * A ClusterRoleBinding under a name of the run's would spare the live one, but give the copy its rights over the live
 * namespace. So both kinds become their namespaced twins, unless `share` asks for the whole cluster.
 */
export function clusterRoles(draft: Draft, facts: Facts): void {
  const roles = draft.ofType(`ClusterRole.${GROUP}`);
  const bindings = draft.ofType(`ClusterRoleBinding.${GROUP}`);
  const references = (objects: KubeObject[], { metadata }: KubeObject): Record<string, unknown>[] =>
    mapsAt(objects, "*.roleRef").filter(({ kind, name }) => kind === "ClusterRole" && name === metadata.name);
  const wide = bindings.filter((binding) => draft.shares(nameOf(binding), "cluster-rights"));
  const everyBinding = [...bindings, ...draft.ofType(`RoleBinding.${GROUP}`)];

  const rename = (object: KubeObject, isWide: boolean): void => {
    const written = nameOf(object);
    // The prefix keeps it from a Role of the same name, which charts often have.
    object.metadata.name = `${isWide ? facts.namespace : "cluster"}:${object.metadata.name}`;
    if (isWide) {
      draft.clusterWide.add(object);
      draft.change("share", written, `holds in the whole cluster, as ${object.metadata.name} (allowed by share)`);
      return;
    }
    const line = `; for the whole cluster, add \`share: [${JSON.stringify(`${written}:cluster-rights`)}]\``;
    const hint = bindings.includes(object) ? line : "";
    object.kind = object.kind.replace("Cluster", "");
    draft.change(
      "rbac",
      written,
      `becomes the ${object.kind} ${object.metadata.name}, in the run's namespace only${hint}`,
    );
  };

  for (const role of roles.filter(({ aggregationRule }) => aggregationRule)) aggregate(role, roles);
  for (const role of roles) {
    const isWide = references(wide, role).length > 0;
    const referring = references(everyBinding, role);
    rename(role, isWide);
    for (const reference of referring) Object.assign(reference, { kind: role.kind, name: role.metadata.name });
    // By a label, its rules would be added to a role of the cluster's, such as `view`.
    if (isWide) delete role.metadata.labels;
    else role.rules = mapsAt(role, "rules.*").filter(({ nonResourceURLs }) => !nonResourceURLs);
  }
  for (const binding of bindings) rename(binding, wide.includes(binding));
}

/** The stack's own accounts are the copy's, in whichever namespace the binding expects them. */
export function subjects(draft: Draft, facts: Facts): void {
  const { homes } = draft;
  const accounts = new Set<unknown>([
    ...draft.ofType("ServiceAccount").map(({ metadata }) => metadata.name),
    ...draft.pods.map(([, pod]) => pod.serviceAccountName || pod.serviceAccount || "default"),
  ]);
  for (const binding of draft.ofType(`RoleBinding.${GROUP}`, `ClusterRoleBinding.${GROUP}`)) {
    const before = JSON.stringify(binding.subjects);
    for (const subject of mapsAt(binding, "subjects.*")) {
      const { kind, name, namespace } = subject;
      if (kind === "ServiceAccount") {
        if (namespace && (homes.has(String(namespace)) || accounts.has(name))) subject.namespace = facts.namespace;
      } else if (typeof name === "string") {
        subject.name = name.replace(ACCOUNT, (all, start, within) =>
          homes.has(within) ? start + facts.namespace : all,
        );
      }
    }
    if (before === JSON.stringify(binding.subjects)) continue;
    draft.change("rbac", nameOf(binding), `binds the copy's ${textsAt(binding, "subjects.*.name").join(", ")}`);
  }
}

/** Only a ClusterRole can gather the rules of others, so those of the stack's own are written into it. */
function aggregate(role: KubeObject, roles: KubeObject[]): void {
  const selectors = mapsAt(role, "aggregationRule.clusterRoleSelectors.*.matchLabels") as Record<string, string>[];
  const parts = roles.filter(({ metadata }) => selectors.some((selector) => selects(selector, metadata.labels)));
  role.rules = mapsAt(parts, "*.rules.*");
  delete role.aggregationRule;
}
