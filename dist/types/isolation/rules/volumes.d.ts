import type { Draft, Facts } from "../rule.js";
/** A name, a driver or a device (a host folder, an NFS export) each lead to data that outlives the run. */
export declare function volumes(draft: Draft, facts: Facts): void;
