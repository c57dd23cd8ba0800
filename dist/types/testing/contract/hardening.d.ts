import type { Trial } from "./trial.js";
/** Each limit, as the kernel shows it inside the container. */
export declare function hardening(trial: Trial): Promise<void>;
export declare function memory(trial: Trial): Promise<void>;
