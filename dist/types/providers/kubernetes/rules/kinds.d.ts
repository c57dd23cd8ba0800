import { type Draft, type Facts } from "./rule.js";
export declare function needless(draft: Draft): void;
/** A CRD cannot be renamed. Replacing the cluster's would change live objects, and deleting it would delete them. */
export declare function definitions(draft: Draft, facts: Facts): void;
/** Whether a kind is cluster-wide is asked of the cluster, or of the CRD that comes with it. */
export declare function scopes(draft: Draft, facts: Facts): void;
