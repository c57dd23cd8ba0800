import type { Egress, Hardening } from "../../manifest/schema/launch.js";
import type { Suite } from "./suite.js";
/** The rows for a capability that the provider does not declare. */
export declare function refusesWithout(suite: Suite, asked: {
    egress: Egress;
} | {
    hardening: Hardening;
}): Promise<void>;
/** Keeps a scenario that asks nothing else of the provider from passing one that cannot launch at all. */
export declare function launchesPlainStack(suite: Suite): Promise<void>;
