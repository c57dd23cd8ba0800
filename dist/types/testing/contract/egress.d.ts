import type { Suite } from "./suite.js";
export declare function egress(suite: Suite): Promise<void>;
/** Without `egress`, a name for the host leads to its listeners, but not to the live stack's. */
export declare function hostPorts(suite: Suite): Promise<void>;
