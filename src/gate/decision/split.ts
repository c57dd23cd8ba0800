import { counted } from "../../result/counted.js";
import type { ActionResult, TestResult } from "../../result/schema.js";
import { isFailure, worst } from "../../result/status.js";
import { newErrors } from "./same-failure.js";
import { outcomeOf } from "./tests.js";

/** The actions of all shards, each once. `whole` says that every shard is there, and that none chose among cases. */
export function joinActions(actions: ActionResult[], whole: boolean): ActionResult[] {
  return [...groupBy(actions, ({ name }) => name).values()].map((parts) => {
    if (parts.some(({ split }) => split)) return joinSplit(parts, whole);
    // Two jobs that dealt differently may both have run it.
    return gravest(parts);
  });
}

function joinSplit(parts: ActionResult[], whole: boolean): ActionResult {
  const shardMs = parts.map((part) => (part.attempts?.[0] ?? part).durationMs);
  const reached = parts.every(({ split }) => split);
  const lead = gravest(parts);
  // What any shard complained of in all its attempts, the whole complains of.
  const complaints = parts.flatMap((part) => newErrors(part, undefined));
  const otherErrors = parts.some((part) => part.otherErrors) ? [...new Set(complaints)] : undefined;
  const joined: ActionResult = {
    ...lead,
    otherErrors,
    attempts: lead.attempts?.map((attempt) => ({ ...attempt, otherErrors })),
    stoppedEarly: parts.some(({ stoppedEarly }) => stoppedEarly) || undefined,
    durationMs: parts.reduce((sum, { durationMs }) => sum + durationMs, 0),
    shardMs,
    split: undefined,
    dealtFiles: undefined,
    partial: !whole || undefined,
  };
  const undealt =
    (parts[0]?.dealtFiles?.total ?? 0) - new Set(parts.flatMap(({ dealtFiles }) => dealtFiles?.dealt ?? [])).size;
  if (whole && reached && undealt > 0) {
    const reason = `no shard ran ${counted(undealt, "file")} of it: the jobs dealt by different stored times. Run all shards again`;
    Object.assign(joined, incomplete(reason));
  }
  if (!parts.some(({ tests }) => tests)) return joined;
  const tests = joinCases(parts.flatMap((part) => [...(part.tests ?? []), ...ownFailure(part, parts)]));
  if (!reached) return { ...joined, tests, ...incomplete("one of its shards did not run it") };
  if (whole && tests.length === 0) return { ...joined, tests, ...incomplete("no shard ran a test case") };
  return { ...joined, tests };
}

/** With no signature or attempts of any one shard's, neither a baseline nor a retry that passed can excuse this. */
function incomplete(reason: string): Partial<ActionResult> {
  const failure = { text: reason, didNotRun: true };
  return { status: "error", reason, actual: reason, signature: undefined, attempts: undefined, failure };
}

/** The gate judges by cases, so a failed case in one shard must not hide how the command ended in another. */
function ownFailure(part: ActionResult, parts: ActionResult[]): TestResult[] {
  const hasFailedCase = ({ tests = [] }: ActionResult): boolean => tests.some(({ status }) => isFailure(status));
  if (part.status !== "fail" || hasFailedCase(part) || !parts.some(hasFailedCase)) return [];
  const { status, reason, actual, signature, failure, attempts } = part;
  return [{ name: "(command)", status, durationMs: 0, reason, actual, signature, failure, attempts }];
}

/** Namesakes that met in no shard gain what tells them apart, as they would have in one report. */
function joinCases(cases: TestResult[]): TestResult[] {
  const placeOf = ({ file, suite, project }: TestResult): string => JSON.stringify([file, suite, project]);
  return [...groupBy(cases, ({ plainName, name }) => plainName ?? name)].flatMap(([plainName, all]) => {
    if (all.length === 1) return all;
    // Some runners list the other shards' cases as skipped.
    const namesakes = [...groupBy(all, placeOf).values()].flatMap((same) => {
      const ran = same.filter(({ status }) => status !== "skip");
      return ran.length > 0 ? ran : same.slice(0, 1);
    });
    const key = (["file", "suite"] as const).find((each) => new Set(namesakes.map((test) => test[each])).size > 1);
    return namesakes.map((test) => {
      const label = key && test.plainName === undefined && test[key];
      return label ? { ...test, name: `${plainName} [${label}]`, plainName } : test;
    });
  });
}

/** One that never passed comes first, since the last attempt of a flaky one may have failed too. */
function gravest<Test extends TestResult>(all: Test[]): Test {
  const lasting = all.filter((test) => outcomeOf(test) === "failed");
  const tests = lasting.length > 0 ? lasting : all;
  const status = worst(tests.map((test) => test.status));
  const alike = tests.filter((test) => test.status === status);
  return alike.find(({ attempts }) => attempts) ?? alike[0] ?? (tests[0] as Test);
}

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
