import type { RunResult } from "../../result/schema.js";
export interface Proof {
    proven: boolean;
    /** The tests that went from red to green. */
    fixed: string[];
    /** Why it is no proof. */
    problems: string[];
    warnings: string[];
}
/** Whether every test that failed in `red` passes in `green`, unchanged, and no other test broke. */
export declare function prove(red: RunResult, green: RunResult): Proof;
