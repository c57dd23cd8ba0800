import type { RunResult } from "../../result/schema.js";
import type { Finding } from "../findings.js";
/** The command that repeats the failure, from the repository's root. */
export declare function reproduceSection(result: RunResult, broken: Finding[], options: {
    fetchCommit?: boolean;
}): string[];
