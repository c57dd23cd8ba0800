import { existsSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { messageOf, UsageError } from "../../errors.js";
import { slug } from "../../manifest/slug.js";
import { readRunResult } from "../../result/read.js";
import type { RunResult } from "../../result/schema.js";
import { writeResult } from "../../run/folder.js";
import { chooseBaseline, unfitAsBaseline } from "../decision/baseline.js";
import { type Histories, HistoryReader } from "../decision/history.js";
import {
  belongsTo,
  type Lineage,
  lineageOf,
  newestFirst,
  sameCommit,
  sameLineage,
  shortCommit,
} from "../decision/lineage.js";
import { mergeStoredShards } from "../decision/shards.js";
import { capped } from "../decision/warnings.js";
import { type Corpus, type CorpusReading, inOrderAsOf, type Wanted } from "./corpus.js";
import { resultFilesIn } from "./result-files.js";

/** Enough of a stored result to know whether to read it. */
interface Entry {
  file: string;
  commit: string | null | undefined;
  endedAt: string;
}

type Load = (file: string) => Promise<RunResult | undefined>;

const HEAD_BYTES = 4096;
/** The members of a JSON object up to its first array or object. */
const LEADING_SCALARS = /^\s*\{(?:\s*"[^"\\]*"\s*:\s*(?:"(?:[^"\\]|\\.)*"|[\w.+-]+)\s*,)+/;

/** The results at any depth in a folder, which need not exist yet. */
export function folderCorpus(folder: string): Corpus {
  if (existsSync(folder) && !statSync(folder).isDirectory()) {
    throw new UsageError(`the corpus ${folder} is a file: name the folder that holds the stored results`);
  }
  return {
    read: (wanted) => readFolder(folder, wanted),
    asOf: (lineage, timeMs) => resultAsOf(folder, lineage, timeMs),
    async store(result) {
      const name = [result.endedAt.replaceAll(/\D/g, ""), shortCommit(result.commit ?? ""), result.slot ?? ""];
      const file = join(folder, `${slug(name.join(" "), 100)}.json`);
      writeResult(file, result);
      return file;
    },
  };
}

/** A corpus can be far larger than memory, so only the results that matter are read, one at a time. */
async function readFolder(folder: string, wanted: Wanted): Promise<CorpusReading> {
  if (!existsSync(folder)) return { results: [], warnings: [`the corpus ${folder} does not exist yet`] };
  const { entries, load, warnings } = await listFolder(folder, wanted.signal);
  const results = await nearestResults(entries, wanted, load);
  const history = await readHistory(entries, wanted, load);
  return { results, history, warnings: capped([...warnings]) };
}

/** The stored results, newest first, and the way to read one. What cannot be read adds to `warnings`. */
export async function listFolder(
  folder: string,
  signal?: AbortSignal,
): Promise<{ entries: Entry[]; load: Load; warnings: Set<string> }> {
  const warnings = new Set<string>();
  const load: Load = async (file) => {
    // The stack is launching meanwhile.
    await breathe(undefined, { signal });
    try {
      return readRunResult(file);
    } catch (error) {
      warnings.add(`passed over: ${messageOf(error)}`);
      return undefined;
    }
  };
  const entries: Entry[] = [];
  for (const file of resultFilesIn(folder, (message) => warnings.add(message))) {
    const known = (await peek(file)) ?? (await load(file));
    if (known) entries.push({ file, commit: known.commit, endedAt: known.endedAt });
  }
  return { entries: entries.sort(newestFirst), load, warnings };
}

async function resultAsOf(folder: string, lineage: Lineage, timeMs: number): Promise<RunResult | undefined> {
  const { entries, load } = await listFolder(folder);
  let shards: RunResult[] = [];
  for (const { file } of inOrderAsOf(entries, timeMs, ({ endedAt }) => endedAt)) {
    const result = await load(file);
    if (!result || !belongsTo(lineage, result)) continue;
    shards = [...shards.filter(({ commit, shard }) => shard && commit === result.commit), result];
    const whole = mergeStoredShards(shards).find((each) => !unfitAsBaseline(each));
    if (whole) return whole;
  }
  return undefined;
}

/** The results of the nearest commit that has a baseline, and the base commit's own in any case. */
async function nearestResults(entries: Entry[], wanted: Wanted, load: Load): Promise<RunResult[]> {
  const atBase: RunResult[] = [];
  for (const [distance, commit] of (wanted.ancestry ?? (wanted.base ? [wanted.base] : [])).entries()) {
    const results = distance === 0 ? atBase : [];
    for (const { file } of entries.filter((entry) => sameCommit(entry.commit, commit))) {
      const result = await load(file);
      if (!result || !sameLineage(wanted.lineage, lineageOf(result))) continue;
      results.push(result);
      if (chooseBaseline(mergeStoredShards(results), [commit])) return [...new Set([...atBase, ...results])];
    }
  }
  return atBase;
}

async function readHistory(entries: Entry[], wanted: Wanted, load: Load): Promise<Histories> {
  const reader = new HistoryReader();
  for (const { file } of entries) {
    const result = await load(file);
    if (result && belongsTo(wanted.lineage, result) && !wanted.isOwn?.(result)) reader.addOlder(result);
    if (!reader.wantsMore) break;
  }
  return reader.histories();
}

/** The commit and the time, where they stand at the head of the file, as they do in ours. */
async function peek(file: string): Promise<Omit<Entry, "file"> | undefined> {
  try {
    const handle = await open(file);
    const { buffer } = await handle.read(Buffer.alloc(HEAD_BYTES)).finally(() => handle.close());
    const members = LEADING_SCALARS.exec(buffer.toString())?.[0] ?? "{,";
    const { commit, endedAt } = JSON.parse(`${members.slice(0, -1)}}`);
    return typeof commit === "string" && typeof endedAt === "string" ? { commit, endedAt } : undefined;
  } catch {
    return undefined; // Reading the whole file will say what is wrong with it.
  }
}
