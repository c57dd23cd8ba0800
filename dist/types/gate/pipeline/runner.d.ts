import type { RunResult } from "../../result/schema.js";
import type { GateInput, GateOptions } from "./judge.js";
import { type RetrySetting } from "./retries.js";
/** The retries, repeats and runs of the base that the decision needs. */
export declare function runAgain(setting: RetrySetting, { base, baseData }: GateInput, asked: GateOptions): Promise<{
    result: RunResult;
    warnings(isBlocked: boolean): string[];
}>;
/** Like `withScratch`, but a run that needs no second checkout pays for no folder and no watchdog. */
export declare function withLazyScratch<T>(use: (scratch: () => Promise<string>) => Promise<T>): Promise<T>;
