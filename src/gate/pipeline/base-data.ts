import { posix } from "node:path";
import { messageOf } from "../../errors.js";
import { patchBetween } from "../../host/git-changes.js";
import { ancestryOf, fileAt, type Repository } from "../../host/git-history.js";
import type { GateSettings } from "../../manifest/schema/manifest.js";
import type { RunResult } from "../../result/schema.js";
import { chooseBaseline, unfitAsBaseline } from "../decision/baseline.js";
import type { BaseData } from "../decision/decide.js";
import { Diff } from "../decision/diff.js";
import { historyOf } from "../decision/history.js";
import { belongsTo, type Lineage, lineageOf, sameCommit, sameLineage, shortCommit } from "../decision/lineage.js";
import type { Quarantine } from "../decision/quarantine.js";
import { settingsFrom } from "../decision/settings.js";
import { mergeStoredShards } from "../decision/shards.js";
import type { Base } from "./base.js";
import type { Corpus, CorpusReading, Wanted } from "./corpus.js";
import { ownQuarantine } from "./quarantine.js";

export interface BaseQuery {
  repository: Repository;
  base: Base;
  lineage: Lineage;
  /** The candidate's commit, and the slots of its results where it has already run, as when `isStored`. */
  own: { commit: string | null | undefined; slots: RunResult["slot"][]; dirty?: boolean; isStored?: boolean };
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
  const [diffSince, quarantine] = await Promise.all([readDiffs(query, baseline?.commit), quarantineOfChange(query)]);
  const settings = settingsFrom({ ...gate, quarantine: quarantine ?? gate?.quarantine });
  return { baseline, history, settings, diffSince, warnings };
}

/** The change since the base, and since the commit of the stored baseline. */
async function readDiffs(
  { repository, base, own }: BaseQuery,
  stored: RunResult["commit"],
): Promise<BaseData["diffSince"]> {
  // The working tree says nothing about a result that was made elsewhere.
  if (!base.inGit || (own.isStored && (own.dirty || !own.commit))) return undefined;
  const since = async (commit: RunResult["commit"]): Promise<Diff | undefined> => {
    const read = commit && (await patchBetween(repository, commit, own.dirty ? undefined : (own.commit ?? undefined)));
    return read ? Diff.parse(read.patch, (path) => posix.relative(`/${read.prefix}`, `/${path}`)) : undefined;
  };
  const isOlder = Boolean(stored) && !sameCommit(stored, base.commit);
  const [sinceBase, sinceStored] = await Promise.all([since(base.commit), isOlder ? since(stored) : undefined]);
  return (commit) => (isOlder && sameCommit(commit, stored) ? sinceStored : sinceBase);
}

async function quarantineOfChange({ repository, base, own, lineage }: BaseQuery): Promise<Quarantine | undefined> {
  if (!base.inGit || !base.commit) return undefined;
  const commit = own.dirty ? undefined : (own.commit ?? undefined);
  return ownQuarantine(repository, { base: base.commit, commit, manifest: lineage.manifest });
}

async function readCorpus(corpus: Corpus | undefined, wanted: Wanted): Promise<CorpusReading> {
  try {
    return (await corpus?.read(wanted)) ?? { results: [], warnings: [] };
  } catch (error) {
    return { results: [], warnings: wanted.signal?.aborted ? [] : [`cannot read the corpus: ${messageOf(error)}`] };
  }
}

/** Read from the base, so that a change cannot loosen the rules for itself. */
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
    const { gateSettingsIn } = await import("../../manifest/validate.js");
    return gateSettingsIn(text);
  } catch {
    warnings.push(`the manifest is not valid at ${shortCommit(commit)}, ${defaults}`);
    return undefined;
  }
}
