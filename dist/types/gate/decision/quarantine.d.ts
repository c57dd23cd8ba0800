import type { GateSettings } from "../../manifest/schema/manifest.js";
import type { JudgedTest } from "../../result/decision.js";
export type Quarantine = NonNullable<GateSettings["quarantine"]>;
/** The tests, with those in quarantine excused. An entry holds through its `until`, in UTC. */
export declare function applyQuarantine(tests: JudgedTest[], quarantine: Quarantine, startedAt: string): {
    tests: JudgedTest[];
    warnings: string[];
};
