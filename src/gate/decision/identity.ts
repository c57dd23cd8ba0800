import { type Diff, wordsOf } from "./diff.js";
import { maskNoise } from "./noise.js";
import { compareFailures } from "./same-failure.js";
import { type Test, titleOf } from "./tests.js";

type Key = (test: Test) => string | undefined;

/** Finds each test among those of a baseline, through moves, renames and names that differ in every run. */
export function matchWithBaseline(now: Test[], before: Test[], diffOf: (before: Test) => Diff | undefined): Matching {
  const matching = new Matching(now, before);
  const failsAlike = (test: Test, then: Test): boolean => compareFailures(test, then, diffOf(then)).same;
  const failedCase = (key: Key): Key => ofCases((test) => (test.outcome === "failed" ? key(test) : undefined));
  const isRelated = (test: Test, then: Test): boolean =>
    sharedWords(test, then) > 0 ||
    (test.record.source !== undefined && test.record.source.file === then.record.source?.file);

  // Namesakes that only a number tells apart swap numbers when one is added or removed.
  matching.by(
    failedCase(({ name }) => name.replace(/ \(\d+\)$/, "")),
    failsAlike,
  );
  matching.by(({ name }) => name);
  matching.by(({ record, action }) => (record === action && !action.tests ? action.definition : undefined));
  matching.by(ofCases(({ record }) => record.name));
  matching.by(ofCases(({ name }) => maskNoise(name)));
  matching.by(
    failedCase(({ record }) => titleOf(record)),
    failsAlike,
  );
  matching.by(ofCases(({ record }) => titleOf(record)));
  matching.by(
    failedCase(({ action }) => action.name),
    (test, then) => isRelated(test, then) && failsAlike(test, then),
  );
  matching.byPosition((test, then) => !diffOf(then)?.focusedFile && sharedWords(test, then) >= 0.5);
  return matching;
}

/** Finds the cases of a retry among those of the attempt before. The code is the same, so only names can vary. */
export function matchWithAttempt(now: Test[], before: Test[], areWhole: boolean): Matching {
  const matching = new Matching(now, before);
  matching.by(({ name }) => name);
  if (!areWhole) return matching;
  matching.by(ofCases(({ name }) => maskNoise(name)));
  matching.byPosition(() => true);
  return matching;
}

/** Pairs the tests of two runs, by the surest sign first. Each is paired once. */
class Matching {
  readonly earlier = new Map<Test, Test>();
  readonly later = new Map<Test, Test>();

  constructor(
    private readonly now: Test[],
    private readonly before: Test[],
  ) {}

  by(keyOf: Key, accepts: (test: Test, then: Test) => boolean = () => true): void {
    if (this.earlier.size === this.now.length || this.later.size === this.before.length) return;
    const waiting = groupBy(
      this.before.filter((test) => !this.later.has(test)),
      keyOf,
    );
    for (const test of this.now) {
      const group = (!this.earlier.has(test) && waiting.get(keyOf(test))) || [];
      const index = group.findIndex((then) => accepts(test, then));
      for (const then of index < 0 ? [] : group.splice(index, 1)) this.pair(test, then);
    }
  }

  /** Where as many cases came as went, after the same case of the same action. */
  byPosition(accepts: (test: Test, then: Test) => boolean): void {
    const went = gaps(this.before, (test) => this.later.get(test));
    for (const [place, came] of gaps(this.now, (test) => (this.earlier.has(test) ? test : undefined))) {
      const others = went.get(place) ?? [];
      for (const [index, then] of others.length === came.length ? others.entries() : []) {
        const test = came[index];
        if (test && accepts(test, then)) this.pair(test, then);
      }
    }
  }

  private pair(test: Test, then: Test): void {
    this.earlier.set(test, then);
    this.later.set(then, test);
  }
}

/** The cases without a partner, by the paired test that they follow. */
function gaps(tests: Test[], paired: (test: Test) => Test | undefined): Map<string | undefined, Test[]> {
  const last = new Map<string, string>();
  const placeOf = ofCases((test) => {
    const partner = paired(test);
    if (partner) last.set(test.action.name, partner.name);
    return partner ? undefined : (last.get(test.action.name) ?? test.action.name);
  });
  return groupBy(tests, placeOf);
}

function groupBy(tests: Test[], keyOf: Key): Map<string | undefined, Test[]> {
  const groups = new Map<string | undefined, Test[]>();
  for (const test of tests) {
    const key = keyOf(test);
    if (key !== undefined && !groups.get(key)?.push(test)) groups.set(key, [test]);
  }
  return groups;
}

function ofCases(key: Key): Key {
  return (test) => (test.record === test.action || test.record.invented ? undefined : key(test));
}

/** The share of the shorter title's words that the other has too. */
function sharedWords(one: Test, other: Test): number {
  const [ours = [], theirs = []] = [one, other].map(({ record }) => wordsOf(titleOf(record)));
  return ours.filter((word) => theirs.includes(word)).length / Math.max(1, Math.min(ours.length, theirs.length));
}
