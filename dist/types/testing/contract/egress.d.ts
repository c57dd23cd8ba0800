import type { Trial } from "./trial.js";
export declare function egress(trial: Trial): Promise<void>;
/** Without `egress`, a setting that leads to the live stack through the host is caught before the launch. */
export declare function hostPorts(trial: Trial): Promise<void>;
