import type { LoadedManifest } from "../../manifest/loaded.js";
import { type FinishedRun } from "../../run/once.js";
import type { AttemptOptions } from "../../run/options.js";
import { type Gated, type GateOptions } from "./judge.js";
export type { Lineage } from "../decision/lineage.js";
export type { Corpus, CorpusReading } from "./corpus.js";
export { type Gated, type GateOptions, judgeResults } from "./judge.js";
export type RunGateOptions = AttemptOptions & GateOptions & {
    retries?: number;
};
/** Runs as `regression`, with retries and the base run, and judges. A shard is judged on its own actions. */
export declare function runGate(loaded: LoadedManifest, given: RunGateOptions): Promise<Gated & FinishedRun>;
