import type { Draft, Facts } from "./rule.js";
/**
 * A ClusterRoleBinding under a name of the run's would spare the live one, but give the copy its rights over the live
 * namespace. So both kinds become their namespaced twins, unless `share` asks for the whole cluster.
 */
export declare function clusterRoles(draft: Draft, facts: Facts): void;
/** The stack's own accounts are the copy's, in whichever namespace the binding expects them. */
export declare function subjects(draft: Draft, facts: Facts): void;
