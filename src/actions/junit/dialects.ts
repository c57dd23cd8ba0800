import type { Case } from "./report.js";

export const SCRIPT = /\.[cm]?[jt]sx?\b/;
const FOR_A_FILE = /^(Test suite failed to run|Uncaught error outside test suite)/;
const FOR_A_HOOK =
  /^("(before|after) (all|each)" hook|Test execution failure: |(\(suite\)|initializationError|executionError|classMethod|TestMain|)$)/;

/** Tells the cases that are no tests: a runner makes them up for a file that did not load, or for a hook. */
export function inventionsAmong(cases: Case[]): (one: Case, file: string | undefined) => "file" | "hook" | undefined {
  let groups: Set<string> | undefined;
  return ({ attributes: { name = "", classname = "" }, faults }, file) => {
    // A test may have the file that it is about as its title.
    const isPath = SCRIPT.test(name) && /^\/|test|spec/i.test(name);
    const isFile = file !== undefined && isPath && (name.endsWith(file) || file.endsWith(name));
    // node:test passes a file that reported no test, as one does that exits midway.
    if (faults.length === 0) return isFile && classname === "test" ? "file" : undefined;
    if (FOR_A_HOOK.test(name.trim()) || classname === "vitest unhandled errors") return "hook";
    if (FOR_A_FILE.test(name.trim()) || FOR_A_FILE.test(classname)) return "file";
    if (faults[0]?.message === "collection failure") return "file";
    // vitest reports a hook under the name of the file or the `describe` that it is in.
    groups ??= new Set(cases.flatMap(groupsAround));
    if (groups.has(`${classname} > ${name}`)) return "hook";
    return isFile && !/\s/.test(name.split("/").at(-1) ?? "") ? "file" : undefined;
  };
}

function groupsAround({ attributes: { name = "", classname = "" } }: Case): string[] {
  const parts = name.split(" > ");
  const describes = parts.slice(1).map((_, index) => parts.slice(0, index + 1).join(" > "));
  return [...describes, ...(name === classname ? [] : [classname])].map((group) => `${classname} > ${group}`);
}

/**
 * The cases, each with the earlier attempts at it. gotestsum and Gradle write a case for each attempt. Two tests
 * of one title look the same, and a passing one must not excuse the other, so this takes a name that the language
 * keeps unique, and for a final pass an exit code that agrees.
 */
export function foldReruns(cases: Case[], exitedWell: boolean): Case[] {
  const bySuite = new Map<unknown, Map<string, Case[]>>();
  for (const one of cases) {
    const { classname, name, file, line } = one.attributes;
    const suite = one.suites.at(-1) ?? one.report;
    const byName = bySuite.get(suite) ?? new Map<string, Case[]>();
    const key = `${classname}\n${name}\n${file}\n${line}`;
    if (!byName.has(key)) byName.set(key, []);
    bySuite.set(suite, byName);
    byName.get(key)?.push(one);
  }
  const groups = [...bySuite.values()].flatMap((byName) => [...byName.values()]);
  const exitIsExplained = exitedWell || groups.some((group) => hasFailed(group.at(-1)));
  const folded = new Map<Case, Case | undefined>();
  for (const group of groups.filter(({ length }) => length > 1)) {
    const [earlier, last] = [group.slice(0, -1), group.at(-1) as Case];
    // jest-junit writes a file that did not load twice, as an error and as a failure.
    if (FOR_A_FILE.test(last.attributes.classname ?? "")) for (const one of earlier) folded.set(one, undefined);
    if (!exitIsExplained || last.skipped !== undefined || !earlier.every(isFailedFunction)) continue;
    for (const one of earlier) folded.set(one, undefined);
    const faults = earlier.flatMap((one) => one.faults);
    // pytest writes a second case for an error in the teardown of one that failed.
    const isTeardown = last.faults[0]?.message?.startsWith("failed on teardown");
    folded.set(last, isTeardown ? { ...last, faults: [...faults, ...last.faults] } : { ...last, reruns: faults });
  }
  return cases.flatMap((one) => (folded.has(one) ? (folded.get(one) ?? []) : one));
}

function hasFailed(one: Case | undefined): boolean {
  return one !== undefined && one.faults.length > 0 && one.skipped === undefined;
}

function isFailedFunction(one: Case): boolean {
  const { name = "", classname = "", file = "" } = one.attributes;
  const isTitle = !/^[\w$/.#=-]+(\(\)|\[.*\])?$/.test(name) || ["", "test", name].includes(classname);
  return hasFailed(one) && !isTitle && !SCRIPT.test([classname, file, ...one.faults.map(({ text }) => text)].join(" "));
}
