import type { RunResult } from "../../result/schema.js";
import { type Rerun } from "./attempts.js";
/** `run --retries N`: retries what failed, until it passes or a retry reaches none of its actions. */
export declare function retryFailures(first: RunResult, retries: number, attempt: (rerun: Rerun) => Promise<RunResult>): Promise<RunResult>;
