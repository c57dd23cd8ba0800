import type { History, RunResult } from "../../result/schema.js";
import { isPartial, ranEveryAction } from "./baseline.js";
import { newestFirst } from "./lineage.js";
import { type Outcome, type Test, testsOf } from "./tests.js";

export const HISTORY_LENGTH = 100;
const LETTERS: Record<Outcome, string> = { passed: "p", failed: "f", flaky: "k", skipped: "s" };

export type TestHistory = History[string];
export type Histories = ReadonlyMap<string, TestHistory>;

type Run = NonNullable<TestHistory["failingSince"]>;

interface Sample {
  outcome: Outcome;
  ms: number;
  run: Run;
}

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
  const run = { commit: result.commit, endedAt: result.endedAt };
  for (const test of tests.values()) {
    after.set(
      test.name,
      extend(before.get(test.name) ?? before.get(formerNameOf(test) ?? test.name), [sampleOf(test, run)]),
    );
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

/** How many runs it has failed since it last passed. */
export function failingRuns(history: TestHistory | undefined): number {
  const outcomes = history?.outcomes ?? "";
  const since = outcomes.slice(Math.max(outcomes.lastIndexOf("p"), outcomes.lastIndexOf("k")) + 1);
  return since.replaceAll("s", "").length;
}

/** Takes results newest first, and keeps none of them. It needs no more once one carries the summary of the rest. */
export class HistoryReader {
  private readonly samples = new Map<string, Sample[]>();
  /** Today's name of a namesake that older results only number. */
  private readonly renamed = new Map<string, string>();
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
    const run = { commit: result.commit, endedAt: result.endedAt };
    const tests = testsOf(result);
    for (const test of tests.values()) {
      const former = formerNameOf(test);
      if (former && !this.renamed.has(former)) this.renamed.set(former, test.name);
      const name = this.nameToday(test.name, tests);
      if (!this.samples.get(name)?.push(sampleOf(test, run))) this.samples.set(name, [sampleOf(test, run)]);
    }
  }

  histories(): Histories {
    const carried = new Map(Object.entries(this.carried ?? {}));
    const histories = new Map([...carried].map(([name, history]) => [this.nameToday(name, carried), history]));
    for (const [name, samples] of this.samples) histories.set(name, extend(histories.get(name), samples.toReversed()));
    return histories;
  }

  private nameToday(name: string, beside: ReadonlyMap<string, unknown>): string {
    const today = this.renamed.get(name);
    return today === undefined || beside.has(today) ? name : today;
  }

  private isCopy({ slot, commit, startedAt, shard }: RunResult): boolean {
    const key = JSON.stringify([slot, commit, startedAt, shard]);
    return this.seen.size === this.seen.add(key).size;
  }
}

function formerNameOf({ action, record }: Test): string | undefined {
  return record.formerName && `${action.name} > ${record.formerName}`;
}

function sampleOf({ outcome, record }: Test, run: Run): Sample {
  return { outcome, ms: record.durationMs, run };
}

function extend(history: TestHistory | undefined, samples: Sample[]): TestHistory {
  let { outcomes = "", typicalMs, failingSince } = history ?? {};
  // A history of the first release may end in failures without saying where they began.
  let failing = failingRuns(history) > 0 || failingSince !== undefined;
  for (const { outcome, ms, run } of samples) {
    if (outcome === "skipped") continue;
    if (outcome !== "failed") failingSince = undefined;
    else if (!failing) failingSince = run;
    failing = outcome === "failed";
    // A moving average in which one stalled run counts for little.
    if (outcome === "passed") typicalMs = (3 * (typicalMs ?? ms) + Math.min(ms, 2 * (typicalMs ?? ms) + 100)) / 4;
  }
  outcomes = `${outcomes}${samples.map(({ outcome }) => LETTERS[outcome]).join("")}`.slice(-HISTORY_LENGTH);
  return {
    outcomes,
    ...(typicalMs !== undefined && { typicalMs: Math.round(typicalMs) }),
    ...(failingSince && { failingSince }),
  };
}
