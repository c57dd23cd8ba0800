import { createHash } from "node:crypto";
import type { History, RunResult } from "../../result/schema.js";
import { isPartial, ranEveryAction } from "./baseline.js";
import { newestFirst } from "./lineage.js";
import { maskNoise } from "./noise.js";
import { type Outcome, type Test, testsOf } from "./tests.js";

export const HISTORY_LENGTH = 100;
const MOST_FAILURES = 5;
const LETTERS: Record<Outcome, string> = { passed: "p", failed: "f", flaky: "k", skipped: "s" };

export type TestHistory = History[string];
export type Histories = ReadonlyMap<string, TestHistory>;

type Run = NonNullable<TestHistory["failingSince"]>;

/** A test's runs, newest first. */
interface Samples {
  letters: string[];
  durations: number[];
  failures?: string[];
  /** The oldest of the failures since it last passed. */
  firstFailure?: Run;
  hasPassed?: boolean;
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
    const history = before.get(test.name) ?? before.get(formerNameOf(test) ?? test.name);
    after.set(test.name, extend(history, addSample({ letters: [], durations: [] }, test, run)));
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

/** The share of flaky runs. One flake in a test's only two runs must not outrank thirty in a hundred. */
export function flakeRate(history: TestHistory | undefined): number {
  return flakyRuns(history) / ((history?.outcomes.replaceAll("s", "").length ?? 0) + 10);
}

/** Whether each of its failures says what one in its history did. */
export function failedSoBefore({ record }: Test, history: TestHistory | undefined): boolean {
  return failuresOf(record).every((failure) => history?.failures?.includes(failure));
}

/** How many runs it has failed since it last passed. */
export function failingRuns(history: TestHistory | undefined): number {
  const outcomes = history?.outcomes ?? "";
  const since = outcomes.slice(Math.max(outcomes.lastIndexOf("p"), outcomes.lastIndexOf("k")) + 1);
  return since.replaceAll("s", "").length;
}

/** Takes results newest first, and keeps none of them. It needs no more once one carries the summary of the rest. */
export class HistoryReader {
  private readonly samples = new Map<string, Samples>();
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
      const samples = this.samples.get(name);
      if (samples) addSample(samples, test, run);
      else this.samples.set(name, addSample({ letters: [], durations: [] }, test, run));
    }
  }

  histories(): Histories {
    const carried = new Map(Object.entries(this.carried ?? {}));
    const histories = new Map([...carried].map(([name, history]) => [this.nameToday(name, carried), history]));
    for (const [name, samples] of this.samples) histories.set(name, extend(histories.get(name), samples));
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

function addSample(samples: Samples, { outcome, record }: Test, run: Run): Samples {
  samples.letters.push(LETTERS[outcome]);
  if (outcome === "failed" || outcome === "flaky")
    samples.failures = [...(samples.failures ?? []), ...failuresOf(record)];
  if (outcome === "passed") samples.durations.push(record.durationMs);
  if (outcome === "passed" || outcome === "flaky") samples.hasPassed = true;
  if (outcome === "failed" && !samples.hasPassed) samples.firstFailure = run;
  return samples;
}

/** A hash of what each failed attempt said. */
function failuresOf(record: Test["record"]): string[] {
  const said = [record, ...(record.attempts ?? [])].flatMap(({ failure }) => failure?.text ?? []);
  return said.map((text) => createHash("sha256").update(maskNoise(text)).digest("hex").slice(0, 8));
}

function extend(
  history: TestHistory | undefined,
  { letters, durations, failures = [], firstFailure, hasPassed }: Samples,
): TestHistory {
  const outcomes = `${history?.outcomes ?? ""}${letters.toReversed().join("")}`.slice(-HISTORY_LENGTH);
  let typicalMs = history?.typicalMs;
  // A moving average in which one stalled run counts for little.
  for (const ms of durations.toReversed())
    typicalMs = (3 * (typicalMs ?? ms) + Math.min(ms, 2 * (typicalMs ?? ms) + 100)) / 4;
  // A history of the first release may end in failures without saying where they began.
  const failingSince = !hasPassed && failingRuns(history) > 0 ? history?.failingSince : firstFailure;
  const latest = /[fk]/.test(outcomes)
    ? [...new Set([...failures, ...(history?.failures ?? [])])].slice(0, MOST_FAILURES)
    : [];
  return {
    outcomes,
    ...(latest.length > 0 && { failures: latest }),
    ...(typicalMs !== undefined && { typicalMs: Math.round(typicalMs) }),
    ...(failingSince && { failingSince }),
  };
}
