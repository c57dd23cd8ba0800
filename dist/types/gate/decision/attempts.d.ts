import type { ActionResult, RunResult, TestResult } from "../../result/schema.js";
/** What to run again. An action that has no entry in `cases` runs whole. */
export interface Rerun {
    actions: string[];
    cases: Record<string, string[]>;
    /** The tests that it is about. Another case that passes once more is not worth an entry. Default: all. */
    tests?: Set<string>;
    /** Cases that another may have broken, so that a part of the suite counts only if they fail alike in it. */
    mayBeSpoiled?: Set<string>;
}
/** The result so far, with one more attempt. An action that the retry never reached keeps its earlier record. */
export declare function mergeAttempt(before: RunResult, retry: RunResult, rerun?: Rerun): RunResult;
/** Whether running some of an action's cases again is enough: nothing else went wrong with its command. */
export declare function canNarrow({ tests, status, stoppedEarly, otherErrors }: ActionResult): boolean;
/** The cases of a hook's file, with which it runs. None where the report names no files. */
export declare function casesBesideHook({ invented, file }: TestResult, { tests }: ActionResult): TestResult[];
