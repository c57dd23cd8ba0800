import type { History, RunResult } from "../../result/schema.js";
import { isPartial, ranEveryAction } from "./baseline.js";
import { newestFirst } from "./lineage.js";
import { type Outcome, testsOf } from "./tests.js";

const HISTORY_LENGTH = 100;
const LETTERS: Record<Outcome, string> = { passed: "p", failed: "f", flaky: "k", skipped: "s" };

export type TestHistory = History[string];
export type Histories = ReadonlyMap<string, TestHistory>;

/** The history that these results of one lineage add up to. */
export function historyOf(stored: RunResult[]): Histories {
  const reader = new HistoryReader();
  for (const result of stored.toSorted(newestFirst)) if (reader.wantsMore) reader.addOlder(result);
  return reader.histories();
}

/** The summary for a base run to carry: the history so far, and its own outcomes. */
export function carriedHistory(before: Histories, result: RunResult): History {
  const tests = testsOf(result);
  const forgetGone = !isPartial(result) && ranEveryAction(result);
  const after = new Map([...before].filter(([name]) => !forgetGone || tests.has(name)));
  for (const { name, outcome, record } of tests.values()) {
    after.set(name, extend(before.get(name), [LETTERS[outcome]], outcome === "passed" ? [record.durationMs] : []));
  }
  return Object.fromEntries(after);
}

/** A retry passed, or a failure came and went within one run. */
export function showsFlakiness(history: TestHistory | undefined): boolean {
  return flakyRuns(history) > 0;
}

/** In how many runs it did. A spell of failures is no flakiness. */
export function flakyRuns(history: TestHistory | undefined): number {
  return history?.outcomes.match(/k|(?<=p)f(?=p)/g)?.length ?? 0;
}

/** Takes results newest first, and keeps none of them. It needs no more once one carries the summary of the rest. */
export class HistoryReader {
  private readonly samples = new Map<string, { letters: string[]; durations: number[] }>();
  private readonly seen = new Set<string>();
  private carried: History | undefined;
  private runs = 0;

  get wantsMore(): boolean {
    return !this.carried && this.runs < HISTORY_LENGTH;
  }

  addOlder(result: RunResult): void {
    if (result.dirty || this.isCopy(result)) return;
    this.carried = result.history;
    if (this.carried) return;
    this.runs += 1 / (result.shard?.total ?? 1);
    for (const { name, outcome, record } of testsOf(result).values()) {
      let samples = this.samples.get(name);
      if (!samples) {
        samples = { letters: [], durations: [] };
        this.samples.set(name, samples);
      }
      samples.letters.push(LETTERS[outcome]);
      if (outcome === "passed") samples.durations.push(record.durationMs);
    }
  }

  histories(): Histories {
    const histories = new Map(Object.entries(this.carried ?? {}));
    for (const [name, { letters, durations }] of this.samples) {
      histories.set(name, extend(histories.get(name), letters.toReversed(), durations.toReversed()));
    }
    return histories;
  }

  private isCopy({ slot, commit, startedAt, shard }: RunResult): boolean {
    const key = JSON.stringify([slot, commit, startedAt, shard]);
    return this.seen.size === this.seen.add(key).size;
  }
}

function extend(history: TestHistory | undefined, letters: string[], durations: number[]): TestHistory {
  const outcomes = `${history?.outcomes ?? ""}${letters.join("")}`.slice(-HISTORY_LENGTH);
  let typicalMs = history?.typicalMs;
  // A moving average in which one stalled run counts for little.
  for (const ms of durations) typicalMs = (3 * (typicalMs ?? ms) + Math.min(ms, 2 * (typicalMs ?? ms) + 100)) / 4;
  return typicalMs === undefined ? { outcomes } : { outcomes, typicalMs: Math.round(typicalMs) };
}
