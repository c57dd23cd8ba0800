import type { ActionResult, RunResult, TestResult } from "../../result/schema.js";
import { isFailure } from "../../result/status.js";
import { matchWithAttempt } from "./identity.js";
import { maskNoise } from "./noise.js";
import { mergePhases, settle } from "./phases.js";
import { casesOf, outcomeOf } from "./tests.js";

type Attempt = NonNullable<TestResult["attempts"]>[number];

/** What to run again. An action that has no entry in `cases` runs whole. */
export interface Rerun {
  actions: string[];
  cases: Record<string, string[]>;
  /** The tests that it is about. Another case that passes once more is not worth an entry. Default: all. */
  tests?: Set<string>;
  /** Cases that another may have broken, so that a part of the suite counts only if they fail alike in it. */
  mayBeSpoiled?: Set<string>;
}

/** The result so far, with one more attempt. An action that the retry never reached keeps its earlier record. */
export function mergeAttempt(before: RunResult, retry: RunResult, rerun?: Rerun): RunResult {
  const again = new Map(retry.actions.map((action) => [action.name, action]));
  const known = new Set(before.actions.map(({ name }) => name));
  const actions = before.actions.map((action) => mergeAction(action, again.get(action.name), rerun));
  // The test phase's hooks and assertions may need every test, and a retry can leave some out.
  const ranToTheEnd =
    again.has(before.actions.at(-1)?.name ?? "") && !retry.actions.some((action) => isNarrowed(action, rerun));
  const retryPhases = retry.phases.filter(({ phase }) => phase !== "test" || ranToTheEnd);
  return settle({
    ...before,
    ...(retry.interrupted && { interrupted: true }),
    endedAt: retry.endedAt,
    totalDurationMs: Math.max(before.totalDurationMs, Date.parse(retry.endedAt) - Date.parse(before.startedAt)),
    phases: mergePhases([before.phases, retryPhases]),
    actions: [...actions, ...retry.actions.filter(({ name }) => !known.has(name))],
    events: [...before.events, ...retry.events],
  });
}

/** Whether running some of an action's cases again is enough: nothing else went wrong with its command. */
export function canNarrow({ tests, status, stoppedEarly, otherErrors = [] }: ActionResult): boolean {
  const explained = status === "pass" || (status === "fail" && tests?.some((test) => isFailure(test.status)));
  return Boolean(tests && explained && !stoppedEarly && otherErrors.every((line) => line.startsWith("exit code")));
}

/** A shard's part of a split action is `partial` too, though its whole command ran. */
function isNarrowed({ name, partial, split }: ActionResult, rerun?: Rerun): boolean {
  return partial === true && (!split || Object.hasOwn(rerun?.cases ?? {}, name));
}

function mergeAction(before: ActionResult, retry: ActionResult | undefined, rerun?: Rerun): ActionResult {
  if (!retry || retry.status === "skip") return before;
  if (!before.tests) return mergeTest(before, retry);
  const tests = mergeCases(before, retry, rerun);
  if (!isNarrowed(retry, rerun)) return { ...mergeTest(before, retry), tests };
  // The exit code of a part says nothing about the whole, as under a coverage threshold.
  const { name, durationMs, startedAt, definition, source, service, partial, split, dealtFiles } = before;
  const passed: ActionResult = {
    name,
    status: "pass",
    durationMs,
    startedAt,
    definition,
    source,
    service,
    partial,
    split,
    dealtFiles,
  };
  const failed = isFailure(before.status) ? before : { ...retry, partial };
  const action = tests.some(({ status }) => isFailure(status)) ? failed : passed;
  const attempt = { ...attemptOf(retry), status: action.status, otherErrors: undefined };
  return { ...action, attempts: [...attemptsOf(before), attempt], tests };
}

function mergeCases(before: ActionResult, retry: ActionResult, rerun: Rerun | undefined): TestResult[] {
  const [wasWhole, isWhole] = [!isNarrowed(before), !isNarrowed(retry, rerun)];
  const [earlier, later] = [casesOf(before), casesOf(retry)];
  const matching = matchWithAttempt(later, earlier, wasWhole && isWhole);
  const merged = earlier.map((test) => {
    const { record, outcome } = test;
    const again = matching.later.get(test)?.record;
    if (!again) {
      // A runner reports a hook or a file only when it fails.
      const recovered = record.invented && retry.tests && (isWhole || reachesHook(record, before, retry));
      const { name, invented, definition, source, file } = record;
      const passed: TestResult = { name, status: "pass", durationMs: 0, invented, definition, source, file };
      return recovered ? mergeTest(record, passed) : record;
    }
    const isRoutine = rerun?.tests?.has(test.name) === false && outcome === "passed";
    if (isRoutine && outcomeOf(again) === "passed") return record;
    const differs = again.status === "pass" || saidBy(again) !== saidBy(record);
    if (!isWhole && rerun?.mayBeSpoiled?.has(test.name) && differs) return { ...record, inPart: again.status };
    return mergeTest(record, { ...again, name: record.name, inPart: record.inPart });
  });
  const added = later.filter((test) => !matching.earlier.has(test)).map(({ record }) => record);
  // The attempts before this one did not report this hook or file, so it did not fail in them.
  const passedBefore = (record: TestResult): TestResult =>
    record.invented && wasWhole && !before.stoppedEarly && !earlier.some((test) => test.record.invented)
      ? mergeTest({ name: record.name, status: "pass", durationMs: 0 }, record)
      : record;
  return [...merged, ...added.map(passedBefore)];
}

function saidBy({ failure }: TestResult): string {
  return maskNoise(failure?.text ?? "");
}

/** The cases of a hook's file, with which it runs. None where the report names no files. */
export function casesBesideHook({ invented, file }: TestResult, { tests = [] }: ActionResult): TestResult[] {
  if (invented !== "hook" || file === undefined) return [];
  return tests.filter((test) => test.file === file && !test.invented && test.status !== "skip");
}

/** Whether a part of the suite ran all that a hook serves. Only for one that has passed in a whole run. */
function reachesHook(hook: TestResult, before: ActionResult, retry: ActionResult): boolean {
  const [wanted, ran] = [casesBesideHook(hook, before), casesBesideHook(hook, retry)];
  return outcomeOf(hook) !== "failed" && wanted.length > 0 && ran.length >= wanted.length;
}

/** A retry is one attempt, however often its runner tried the case. */
function mergeTest<Record extends TestResult>(before: Record, retry: Record): Record {
  if (retry.status === "skip") return before;
  if (before.status === "skip") return retry;
  return { ...retry, attempts: [...attemptsOf(before), attemptOf(retry)] };
}

function attemptsOf(record: TestResult): Attempt[] {
  const last = record.attempts?.at(-1);
  const isComplete = last && !(record.failure && !last.failure && !("tests" in record));
  return isComplete ? (record.attempts ?? []) : [...(record.attempts ?? []).slice(0, -1), attemptOf(record)];
}

function attemptOf(record: ActionResult): Attempt {
  const { status, durationMs, reason, actual, evidenceRef, failure, otherErrors } = record;
  if (status !== "pass") return { status, durationMs, reason, actual, evidenceRef, failure, otherErrors };
  return { status, durationMs, evidenceRef, otherErrors: record.tests && [] };
}
