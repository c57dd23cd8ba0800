import type { Names } from "./stack.js";
/** Names as the engine's resolver gives them to the sidecar's container. */
export declare function engineNames(): Names;
