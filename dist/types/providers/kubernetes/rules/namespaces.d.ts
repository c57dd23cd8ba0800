import { type Draft, type Facts } from "./rule.js";
/** Every object goes to the run's namespace, but for those that stay cluster-wide. */
export declare function fixedNamespaces(draft: Draft, facts: Facts): void;
/** Fields and selectors that name a namespace of the stack: a policy's peer, a webhook's service, an operator's target. */
export declare function namespaceReferences(draft: Draft, facts: Facts): void;
/** Policies add up, so one of the stack's own would open what `launch.egress` closes. None holds for the node's network. */
export declare function egressPolicies(draft: Draft, facts: Facts): void;
