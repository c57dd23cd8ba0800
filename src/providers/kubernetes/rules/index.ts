import type { KubeObject } from "../objects.js";
import { externalServices, ipAddresses, namespaceSettings, publicHosts, serviceNames } from "./addresses.js";
import { claims } from "./claims.js";
import { annotations, hostPorts, routes, services } from "./exposure.js";
import { hardening } from "./hardening.js";
import { builtImages } from "./images.js";
import { definitions, needless, scopes } from "./kinds.js";
import { exportedState, hooks, names, namesakes } from "./lifecycle.js";
import { egressPolicies, fixedNamespaces, namespaceReferences } from "./namespaces.js";
import { nodeAccess, nodeFolders, scheduling } from "./pods.js";
import { clusterRoles, subjects } from "./rbac.js";
import { Draft, type Facts, type Rule } from "./rule.js";

/** In order: a rule may lean on those above it. */
const RULES: Rule[] = [
  names,
  hooks,
  needless,
  routes,
  exportedState,
  annotations,
  subjects,
  clusterRoles,
  definitions,
  scopes,
  fixedNamespaces,
  namespaceReferences,
  namespaceSettings,
  serviceNames,
  ipAddresses,
  externalServices,
  publicHosts,
  services,
  hostPorts,
  egressPolicies,
  claims,
  nodeFolders,
  scheduling,
  namesakes,
  builtImages,
  hardening,
  nodeAccess,
];

/** Isolates the objects that were rendered. They themselves are left as they are. */
export function rewrite(objects: KubeObject[], facts: Facts): Draft {
  const draft = new Draft(objects, facts);
  for (const rule of RULES) rule(draft, facts);
  draft.warnOfIdleShares();
  return draft;
}
