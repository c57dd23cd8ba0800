import type { TestResult } from "../../result/schema.js";
import type { Case } from "./report.js";
import type { Normalizing } from "./signature.js";
export interface Reading extends Normalizing {
    /** The action's. */
    definition: string;
    /** Whether the command exited with 0. */
    exitedWell: boolean;
}
/** One test for each case, in the order of the reports. */
export declare function testsOf(written: Case[], reading: Reading): TestResult[];
