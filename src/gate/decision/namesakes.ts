import type { TestResult } from "../../result/schema.js";

/**
 * An action's earlier cases, under the names that they have now. A case's name gains or loses its `[webkit]` as
 * namesakes come and go, and results of the first release have `(2)` in its place.
 */
export function alignNamesakes(before: TestResult[], now: TestResult[]): TestResult[] {
  if (![...before, ...now].some(({ plainName }) => plainName !== undefined)) return before;
  const byPlace = new Map<string, TestResult | undefined>();
  for (const test of now) byPlace.set(placeOf(test), byPlace.has(placeOf(test)) ? undefined : test);
  const byFormerName = new Map(now.map((test) => [test.formerName, test]));
  const names = new Set(now.map(({ name }) => name));
  const taken = new Set(before.map(({ name }) => name));
  return before.map((test) => {
    if (names.has(test.name)) return test;
    const hasPlace = (test.plainName ?? test.file ?? test.suite ?? test.project) !== undefined;
    const name = (byPlace.get(placeOf(test)) ?? (hasPlace ? undefined : byFormerName.get(test.name)))?.name;
    if (name === undefined || taken.has(name)) return test;
    taken.add(name);
    return { ...test, name };
  });
}

function placeOf({ plainName, name, file, suite, project }: TestResult): string {
  return JSON.stringify([plainName ?? name, file ?? suite, project]);
}
