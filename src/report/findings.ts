import { posix } from "node:path";
import { testsOf } from "../gate/decision/tests.js";
import type { Decision, TestClass } from "../result/decision.js";
import type { RunEvent, RunResult, TestResult } from "../result/schema.js";
import { foldTraces } from "../result/traces.js";
import { isCrashTest } from "../result/vocabulary.js";

/** Something that a reviewer must be shown: a test, or a step, assertion or check. */
export interface Finding {
  name: string;
  /** A test's class, or its status when there is no decision. */
  kind: TestClass | "fail" | "error";
  blocking: boolean;
  /** Why the gate gave it that class. */
  judgement?: string;
  reason?: string;
  expected?: unknown;
  actual?: unknown;
  output?: string;
  /** That of the service it points to comes first. */
  logs: { service: string; text: string }[];
  /** `file` is relative to the repository's root. */
  place?: { file: string; line?: number };
  /** The action that runs the test. */
  action?: string;
  /** What the egress sidecar refused meanwhile. */
  denials: string[];
  attempts: string[];
  outcomes?: string;
}

/** Every test that did not simply pass, the gravest first. A crash leads, since it may explain the rest. */
export function testFindings(result: RunResult, decision?: Decision): Finding[] {
  const leads = ({ name, blocking }: Finding): number => Number(blocking && isCrashTest(name));
  return notableTests(result, decision).sort((one, other) => leads(other) - leads(one));
}

/** Each warning once. What befell the stack comes before what setup foresaw, or what single actions met. */
export function warningsOf({ events }: RunResult, decision?: Decision): string[] {
  const logged = events.filter(({ type }) => type === "warning");
  const ofStack = logged.filter(({ phase, action }) => phase && phase !== "setup" && !action);
  return [...new Set([...(decision?.warnings ?? []), ...[...ofStack, ...logged].map(({ message }) => message)])];
}

function notableTests(result: RunResult, decision?: Decision): Finding[] {
  const ran = testsOf(result);
  const denials = denialsBy(result, (event) => event.action);
  const describe = (name: string): Omit<Finding, "kind" | "blocking"> => {
    const { record: test, action } = ran.get(name) ?? {};
    return {
      name,
      reason: test?.reason,
      expected: test?.expected,
      actual: test !== action && typeof test?.actual === "string" ? foldTraces(unwrapped(test.actual)) : test?.actual,
      logs: [action?.logTail ?? [], action?.otherLogs ?? []].flat(),
      place: placeOf(result, test?.source ?? action?.source),
      action: action?.name,
      denials: [...(denials.get(action?.name) ?? [])],
      attempts: (test?.attempts ?? []).map(({ status }) => status),
    };
  };
  if (!decision) {
    return [...ran.values()].flatMap(({ name, record, outcome }): Finding[] => {
      if (outcome === "flaky") return [{ ...describe(name), kind: "flaky", blocking: false }];
      return isBad(record) ? [{ ...describe(name), kind: record.status, blocking: true }] : [];
    });
  }
  return decision.tests
    .filter((test) => test.class !== "pass" || test.definitionChanged)
    .map(({ name, class: kind, blocking, reason, outcomes }) => {
      return { ...describe(name), kind, blocking, judgement: reason, outcomes };
    });
}

/** The steps, assertions and isolation checks that failed or could not look. */
export function phaseFindings(result: RunResult): Finding[] {
  const denials = denialsBy(result, () => undefined).get(undefined) ?? [];
  const common = { blocking: true, logs: [], denials: [], attempts: [] };
  return result.phases.flatMap(({ phase, status, error, help, output, logTail, source, ...checks }): Finding[] => {
    const stopped: Finding = {
      ...common,
      name: phase,
      kind: status === "error" ? "error" : "fail",
      reason: help ? `${error}\nhelp: ${help}` : error,
      output,
      logs: logTail ? [logTail] : [],
      place: placeOf(result, source),
      denials: [...denials],
    };
    const looks = [
      ...checks.assertions.map(({ type, ...look }) => ({ ...look, name: type })),
      ...checks.isolationChecks.map(({ check, ...look }) => ({ ...look, name: check, source: undefined })),
    ];
    const failed = looks.filter(isBad).map(({ name, status, detail, source }) => {
      return { ...common, name: `${phase}: ${name}`, kind: status, reason: detail, place: placeOf(result, source) };
    });
    return error ? [stopped, ...failed] : failed;
  });
}

/** The decision's problems that are not one of these phase findings in other words. */
export function untoldProblems(problems: string[], phases: Finding[]): string[] {
  const words = phases.map(({ name, reason = "" }) => [...name.split(": "), ...reason.split("\n", 1)]);
  return problems.filter((problem) => !words.some((each) => each.every((word) => problem.includes(word))));
}

/** A finding's `expected` or `actual`. */
export function shownValue(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value, undefined, 2);
}

/** node:test wraps what a test threw in an error of its own, which says it all a second time. */
function unwrapped(failure: string): string {
  const [, cause] = /^\[?Error \[ERR_TEST_FAILURE\][\s\S]*?\n {2}cause: ([\s\S]*)\n\}$/.exec(failure) ?? [];
  return cause?.replace(/^ {2}/gm, "") ?? failure;
}

function isBad<Item extends { status: string }>(item: Item): item is Item & { status: "fail" | "error" } {
  return item.status === "fail" || item.status === "error";
}

function denialsBy<Key>(result: RunResult, keyOf: (event: RunEvent) => Key): Map<Key, Set<string>> {
  const denials = new Map<Key, Set<string>>();
  for (const event of result.events.filter(({ type }) => type === "egress.deny")) {
    denials.set(keyOf(event), (denials.get(keyOf(event)) ?? new Set<string>()).add(event.message));
  }
  return denials;
}

/** A source is relative to the folder that holds `.testenv`, and the manifest's path tells where that is. */
function placeOf({ manifest }: RunResult, source: TestResult["source"]): Finding["place"] {
  if (!source) return manifest ? { file: manifest } : undefined;
  const src = posix.dirname(manifest ?? ".").replace(/(^|\/)\.testenv(\/.*)?$/, "");
  return { file: posix.isAbsolute(source.file) ? source.file : posix.join(src, source.file), line: source.line };
}
