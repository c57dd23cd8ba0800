import type { Step, Tested } from "../step.js";
/** Uploads the report with its evidence and, for whoever reads it later, the result by itself. */
export declare function storeRun(step: Step, tested: Tested): Promise<{
    artifactId?: number;
    warnings: string[];
}>;
