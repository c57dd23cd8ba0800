import { type RetryPolicy } from "../gate/retry.js";
import type { LoadedManifest } from "../manifest/problem.js";
import type { RunEvent } from "../result/schema.js";
import { type FinishedRun } from "../run/once.js";
import type { AttemptOptions } from "../run/options.js";
/** Runs each retry on a fresh stack. The merged result and all evidence end up in the first attempt's folder. */
export declare function retryRun(loaded: LoadedManifest, options: AttemptOptions, first: FinishedRun, policy: RetryPolicy): Promise<FinishedRun>;
/** An event between two runs, told to the listener and returned for the record. */
export declare function announce({ onEvent }: AttemptOptions, type: string, message: string, payload?: object): RunEvent;
/** The result of a run that serves another must not lie about, where it could pass for a whole one. */
export declare function forgetResult({ folder }: FinishedRun): void;
