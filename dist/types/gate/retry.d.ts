import type { RunResult } from "../result/schema.js";
import type { Precedent } from "./decide.js";
/** Names the actions to run again, given the attempts so far. None ends the run. */
export type RetryPolicy = (result: RunResult) => string[];
/** Asks `attempt` for retries until the policy is content, or one of them reaches none of its actions. */
export declare function retryAsDue(first: RunResult, policy: RetryPolicy, attempt: (actions: string[], number: number) => Promise<RunResult>): Promise<RunResult>;
/** The gate retries a test that has never passed. A base run retries known failures too, or a flake would become one. */
export declare function gateRetries({ baseline, history, settings }: Precedent, { isBaseRun }?: {
    isBaseRun?: boolean | undefined;
}): RetryPolicy;
/** `run --retries N`. The actions that a failure kept from running get their turn behind it. */
export declare function plainRetries(retries: number): RetryPolicy;
