import type { RunResult } from "../../result/schema.js";
import { isPartial, ranEveryAction } from "../decision/baseline.js";
import { HISTORY_LENGTH, HistoryReader } from "../decision/history.js";
import { type HistorySummary, summariseHistory } from "../decision/history-summary.js";
import { type Lineage, lineageOf, sameLineage } from "../decision/lineage.js";
import { testsOf } from "../decision/tests.js";
import { capped } from "../decision/warnings.js";
import { listFolder } from "./folder-corpus.js";

/** The history of each lineage among a folder's newest results. With `anyRun`, not only of those that the gate counts. */
export async function readHistories(
  folder: string,
  { anyRun }: { anyRun: boolean },
): Promise<{ histories: HistorySummary[]; files: string[]; warnings: string[] }> {
  const { entries, load, warnings } = await listFolder(folder);
  const readings: LineageReading[] = [];
  for (const [index, { file }] of entries.entries()) {
    if (index >= HISTORY_LENGTH && readings.length > 0 && !readings.some((reading) => reading.wantsMore)) break;
    const stored = await load(file);
    const result = anyRun && stored ? { ...stored, dirty: false, history: undefined } : stored;
    if (!result || result.dirty || (!anyRun && result.runClass !== "regression")) continue;
    const reading =
      readings.find(({ lineage }) => sameLineage(lineage, lineageOf(result))) ?? new LineageReading(result);
    if (!readings.includes(reading)) readings.push(reading);
    reading.addOlder(result);
  }
  const histories = readings.map((reading) => reading.summary()).filter(({ tests }) => tests > 0);
  return { histories, files: entries.map(({ file }) => file), warnings: capped([...warnings]) };
}

class LineageReading {
  readonly lineage: Lineage;
  private readonly reader = new HistoryReader();
  /** The tests that still exist: those of the newest whole run and of any after it. */
  private readonly present = new Set<string>();
  private sawWholeRun = false;
  private done: HistorySummary | undefined;
  /** Failing tests whose history, from the first release, does not say since when. */
  private undated: HistorySummary["failing"] = [];
  private readonly firstFailures = new Map<string, HistorySummary["newest"]>();

  constructor(private readonly newest: RunResult) {
    this.lineage = lineageOf(newest);
  }

  get wantsMore(): boolean {
    return !this.done || this.undated.length > 0;
  }

  addOlder(result: RunResult): void {
    if (!this.done) this.read(result);
    if (this.undated.length === 0) return;
    const tests = testsOf(result);
    this.undated = this.undated.filter((failing) => {
      const outcome = tests.get(failing.name)?.outcome;
      if (outcome === "failed")
        this.firstFailures.set(failing.name, { commit: result.commit, endedAt: result.endedAt });
      const outcomes = result.history?.[failing.name]?.outcomes ?? "";
      const began = outcome === "passed" || outcome === "flaky" || /(^|[pk])s*f$/.test(outcomes);
      if (began) failing.since = this.firstFailures.get(failing.name);
      return !began;
    });
  }

  summary(): HistorySummary {
    if (this.done) return this.done;
    const histories = [...this.reader.histories()].filter(([name]) => this.present.has(name) || !this.sawWholeRun);
    return summariseHistory(new Map(histories), this.newest);
  }

  private read(result: RunResult): void {
    this.reader.addOlder(result);
    if (!this.sawWholeRun) for (const name of testsOf(result).keys()) this.present.add(name);
    this.sawWholeRun ||= !isPartial(result) && ranEveryAction(result);
    if (this.reader.wantsMore) return;
    this.done = this.summary();
    this.undated = this.done.failing.filter(({ since }) => !since);
  }
}
