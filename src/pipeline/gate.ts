import type { LoadedManifest } from "../manifest/problem.js";
import type { FinishedRun } from "../run/once.js";
import type { AttemptOptions } from "../run/options.js";
import type { Gated, GateOptions } from "./judge.js";

export type { Lineage } from "../gate/lineage.js";
export type { Corpus, CorpusReading } from "./corpus.js";
export { type Gated, type GateOptions, judgeResults } from "./judge.js";

export async function runGate(
  _loaded: LoadedManifest,
  _options: AttemptOptions & GateOptions,
): Promise<Gated & FinishedRun> {
  throw new Error("SEAM");
}
