import type { Suite } from "./suite.js";
/** The egress rows of a provider without a gate: under `allow: []` there is no route, or there is no stack. */
export declare function deniesAll(suite: Suite): Promise<void>;
