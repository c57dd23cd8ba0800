import { isFailure } from "../../result/status.js";
import type { TestHistory } from "./history.js";
import { outcomeOf, type Test } from "./tests.js";

interface Tally {
  failures: number;
  runs: number;
}

export interface FlakeEvidence {
  /** The attempts after the first failure. That one is why we look, so counting it would bias the rate. */
  change: Tally;
  /** The attempts of the base on the spot. */
  base: Tally;
  /** The stored runs of the base branch that it passed, unless the base has failed on the spot since. */
  passes: number;
  isNew: boolean;
}

/** A sequential test tells a race that fails 30% of the time from a flake of 5%. It misses 1 such race in 75. */
const [RACE, RARE] = [0.3, 0.05];
const [DISMISSED, SUSPECTED] = [Math.log(1 / 75), Math.log(20)];
/** How unlikely the counts must be if both sides fail equally often. Looking after every repeat needs the stricter level. */
const SIGNIFICANT = { whileRepeating: 0.0005, whenCutShort: 0.01 };
const MOST_REPEATS = 70;
/** A new test has no base, and is held to the standard of a test that passed this often. */
const STEADY_RUNS = 100;

/** The counts for a test that both failed and passed. Undefined when it failed at the baseline, or its runner retried it. */
export function flakeEvidence(
  test: Test,
  before: Test | undefined,
  known: { history: TestHistory | undefined; isNew: boolean },
): FlakeEvidence | undefined {
  const { history, isNew } = known;
  const stored = before?.record.fresh ? before.record.stored : before?.record;
  const wasUnsteady = stored && ["flaky", "failed"].includes(outcomeOf(stored));
  if (wasUnsteady || outcomeOf(test.action) === "passed") return undefined;
  const attempts = test.record.attempts ?? [];
  const change = tally(attempts.slice(attempts.findIndex(({ status }) => isFailure(status)) + 1));
  const base = tally(before?.record.fresh ? (before.record.attempts ?? [before.record]) : []);
  const passes = isNew ? STEADY_RUNS : (history?.outcomes.split("p").length ?? 1) - 1;
  return { change, base, passes: base.failures > 0 ? 0 : passes, isNew };
}

/** `unsettled` when it looks like a race, and the repeats ended before they could tell. */
export function verdictOn(evidence: FlakeEvidence): "worse" | "unsettled" | "no-worse" {
  if (isWorse(evidence, SIGNIFICANT.whileRepeating)) return "worse";
  if (raceScore(evidence.change) < SUSPECTED || !nextRepeat(evidence, true)) return "no-worse";
  return isWorse(evidence, SIGNIFICANT.whenCutShort) ? "worse" : "unsettled";
}

function isWorse({ change, base, passes }: FlakeEvidence, level: number): boolean {
  return raceScore(change) >= SUSPECTED && chanceOf(change, { ...base, runs: base.runs + passes }) < level;
}

/** Where one more repeat would tell the most. Undefined when the question is settled. */
export function nextRepeat(evidence: FlakeEvidence, canAskBase: boolean): "change" | "base" | undefined {
  const { change, base, passes, isNew } = evidence;
  const mayRunBase = canAskBase && !isNew && base.runs < MOST_REPEATS;
  if (isWorse(evidence, SIGNIFICANT.whileRepeating)) {
    // History cannot rule out that something outside has become unreliable today.
    const couldBeLuck = base.failures === 0 && (1 - change.failures / (change.runs + 1)) ** base.runs > 0.01;
    return mayRunBase && couldBeLuck ? "base" : undefined;
  }
  const score = raceScore(change);
  const baseIsAsBad = base.failures >= 3 && 2 * base.failures * change.runs >= change.failures * base.runs;
  if (score <= DISMISSED || baseIsAsBad) return undefined;
  if (score >= SUSPECTED && base.runs + passes < change.runs) {
    if (mayRunBase) return "base";
    if (!canAskBase) return undefined;
  }
  return change.runs < MOST_REPEATS ? "change" : undefined;
}

export function tally(attempts: { status: Test["record"]["status"] }[]): Tally {
  return { failures: attempts.filter(({ status }) => isFailure(status)).length, runs: attempts.length };
}

/** The logarithm of how much likelier these counts are for a race than for a rare flake. */
function raceScore({ failures, runs }: Tally): number {
  return failures * Math.log(RACE / RARE) + (runs - failures) * Math.log((1 - RACE) / (1 - RARE));
}

/** Fisher's exact test, one-sided: the chance that at least this many of all the failures fall to the change. */
function chanceOf(change: Tally, base: Tally): number {
  const failures = change.failures + base.failures;
  let ways = 0;
  for (let own = change.failures; own <= failures; own++) {
    ways += choose(change.runs, own) * choose(base.runs, failures - own);
  }
  return ways / choose(change.runs + base.runs, failures);
}

function choose(from: number, count: number): number {
  let ways = 1;
  for (let index = 0; index < count; index++) ways *= Math.max(0, from - index) / (index + 1);
  return ways;
}
