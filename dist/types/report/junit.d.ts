import type { RunResult } from "../result/schema.js";
/** A result as JUnit XML. Failed steps and checks are cases too, so a run that failed never reads as green. */
export declare function junitReport(result: RunResult): string;
