import type { Suite } from "./suite.js";
/** Each limit, as the kernel shows it inside the container. */
export declare function hardening(suite: Suite): Promise<void>;
export declare function memory(suite: Suite): Promise<void>;
