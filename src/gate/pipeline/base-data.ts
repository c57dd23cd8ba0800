import { ancestryOf, fileAt, type Repository } from "../../host/git-history.js";
import { messageOf } from "../../manifest/problem.js";
import type { GateSettings } from "../../manifest/schema/manifest.js";
import type { RunResult } from "../../result/schema.js";
import { chooseBaseline, unfitAsBaseline } from "../decision/baseline.js";
import type { BaseData } from "../decision/decide.js";
import { historyOf } from "../decision/history.js";
import { belongsTo, type Lineage, lineageOf, sameCommit, sameLineage, shortCommit } from "../decision/lineage.js";
import { settingsFrom } from "../decision/settings.js";
import { mergeStoredShards } from "../decision/shards.js";
import type { Base } from "./base.js";
import type { Corpus, CorpusReading, Wanted } from "./corpus.js";

export interface BaseQuery {
  repository: Repository;
  base: Base;
  lineage: Lineage;
  /** The candidate's commit, and the slots of its results where it has already run. */
  own: { commit: string | null | undefined; slots: RunResult["slot"][] };
  corpus: Corpus | undefined;
  signal?: AbortSignal;
}

/** Looks up the baseline, the history and the settings. Never rejects: what cannot be read excuses nothing. */
export async function readBaseData(query: BaseQuery): Promise<BaseData & { warnings: string[] }> {
  const { repository, base, lineage, own, corpus, signal } = query;
  const warnings = [...base.warnings];
  const known = base.commit === undefined ? [] : base.inGit ? await ancestryOf(repository, base.commit) : [base.commit];
  const isOwnCommit = (commit: RunResult["commit"]): boolean =>
    sameCommit(commit, own.commit) && !sameCommit(commit, base.commit);
  // Earlier runs of the same commit are history to the base branch, as when it is tested every night.
  const isOwn = ({ commit, slot }: RunResult): boolean =>
    isOwnCommit(commit) && (!base.onBaseBranch || own.slots.includes(slot));
  const [reading, gate] = await Promise.all([
    readCorpus(corpus, { lineage, base: base.commit, ancestry: known, isOwn, signal }),
    gateBlockAtBase(query, warnings),
  ]);
  warnings.push(...reading.warnings);

  const longest = (reading.ancestry?.length ?? 0) > known.length ? (reading.ancestry ?? []) : known;
  const ancestry = [...known.slice(0, 1), ...longest].filter((commit) => !isOwnCommit(commit));
  const related = reading.results.filter((result) => sameLineage(lineage, lineageOf(result)) && !isOwn(result));
  const stored = mergeStoredShards(related);
  const baseline = base.commit === undefined ? undefined : chooseBaseline(stored, ancestry);
  const atBase = stored.find(({ commit }) => sameCommit(commit, base.commit));
  if (atBase && baseline?.from !== "base") {
    warnings.push(`the stored result of the base commit is no baseline: it ${unfitAsBaseline(atBase)}`);
  }
  const history = reading.history ?? historyOf(related.filter((result) => belongsTo(lineage, result)));
  return { baseline, history, settings: settingsFrom(gate), warnings };
}

async function readCorpus(corpus: Corpus | undefined, wanted: Wanted): Promise<CorpusReading> {
  try {
    return (await corpus?.read(wanted)) ?? { results: [], warnings: [] };
  } catch (error) {
    return { results: [], warnings: wanted.signal?.aborted ? [] : [`cannot read the corpus: ${messageOf(error)}`] };
  }
}

/** A change does not get to choose the rules that it is judged by. */
async function gateBlockAtBase(query: BaseQuery, warnings: string[]): Promise<GateSettings | undefined> {
  const { repository, base, lineage, own } = query;
  // The base branch's first commit has no rules but its own.
  const commit = base.commit ?? (base.onBaseBranch ? own.commit : undefined);
  if (!commit) return undefined;
  const defaults = `so the default gate settings apply`;
  if (base.commit && !base.inGit) {
    warnings.push(`this checkout does not have the base ${shortCommit(commit)}, ${defaults}`);
    return undefined;
  }
  const text = await fileAt(repository, commit, lineage.manifest);
  if (text === undefined) return undefined;
  try {
    const { parseManifest } = await import("../../manifest/load.js");
    return parseManifest(text, { file: lineage.manifest, src: repository.cwd }).manifest.gate;
  } catch {
    warnings.push(`the manifest is not valid at ${shortCommit(commit)}, ${defaults}`);
    return undefined;
  }
}
