import type { TestResult } from "../../result/schema.js";
import type { Sources } from "./place.js";
import type { Case } from "./report.js";
export interface Reading {
    sources: Sources;
    /** Takes what varies between runs out of a text. */
    steady(text: string): string;
    /** The action's. */
    definition: string;
}
/** One test for each case. Cases of one name are numbered by file, then in the order of the reports. */
export declare function testsOf(cases: Case[], reading: Reading): TestResult[];
