import type { Egress, Hardening } from "../../manifest/schema/launch.js";
import type { Trial } from "./trial.js";
/** The row for a capability that the provider does not declare. */
export declare function refusesWithout(trial: Trial, asked: {
    egress: Egress;
} | {
    hardening: Hardening;
}): Promise<void>;
