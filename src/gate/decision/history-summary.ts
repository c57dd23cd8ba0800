import type { RunResult } from "../../result/schema.js";
import { failingRuns, flakeRate, flakyRuns, type Histories, type TestHistory } from "./history.js";
import { type Lineage, lineageOf } from "./lineage.js";

interface Listed {
  name: string;
  /** Oldest first, as in a RunResult's `history`. */
  outcomes: string;
}

/** What the history of one manifest, profile and set of parameters comes to. Lists start with the latest break, the flakiest, the slowest. */
export interface HistorySummary extends Lineage {
  newest: { commit: string | null | undefined; endedAt: string };
  runs: number;
  tests: number;
  /** `since` is absent when the run in which it began is no longer stored. */
  failing: (Listed & { runs: number; since: TestHistory["failingSince"] })[];
  flakiest: (Listed & { flakyRuns: number; runs: number })[];
  slowest: (Listed & { typicalMs: number; share: number })[];
}

const MOST_SLOW = 100;

export function summariseHistory(histories: Histories, newest: RunResult): HistorySummary {
  const all = [...histories].map(([name, history]) => ({ name, history, outcomes: history.outcomes }));
  const failing = all
    .filter(({ outcomes }) => outcomes.endsWith("f"))
    .map(({ name, outcomes, history }) => ({
      name,
      outcomes,
      runs: failingRuns(history),
      since: history.failingSince,
    }));
  const flakiest = all
    .map(({ name, outcomes, history }) => {
      return { name, outcomes, flakyRuns: flakyRuns(history), runs: outcomes.replaceAll("s", "").length };
    })
    .filter((test) => test.flakyRuns > 0);
  const timed = all.flatMap(({ name, outcomes, history: { typicalMs } }) =>
    typicalMs ? [{ name, outcomes, typicalMs }] : [],
  );
  const totalMs = timed.reduce((sum, { typicalMs }) => sum + typicalMs, 0);
  return {
    ...lineageOf(newest),
    newest: { commit: newest.commit, endedAt: newest.endedAt },
    runs: all.reduce((most, { outcomes }) => Math.max(most, outcomes.length), 0),
    tests: all.length,
    failing: failing.sort((a, b) => a.runs - b.runs),
    flakiest: flakiest.sort((a, b) => flakeRate(b) - flakeRate(a)),
    slowest: timed
      .sort((a, b) => b.typicalMs - a.typicalMs)
      .slice(0, MOST_SLOW)
      .map((test) => ({ ...test, share: test.typicalMs / totalMs })),
  };
}
