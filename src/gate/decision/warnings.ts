import type { JudgedTest } from "../../result/decision.js";
import type { Histories } from "./history.js";
import type { Test } from "./tests.js";

const SLOWER_FACTOR = 3;
const SLOWER_MS = 1000;
const MAX_OF_A_KIND = 10;

/** What a reviewer should see, though it does not block. */
export function warningsAbout(tests: Map<string, Test>, judged: JudgedTest[], history: Histories): string[] {
  const changed = new Set(judged.filter((test) => test.definitionChanged).map(({ action }) => action));
  const listed = new Set(judged.map(({ name }) => name));
  const unjudged = [...tests.values()].filter(({ name, record, action }) => {
    return !listed.has(name) && record === action && record.skipped !== "declared";
  });
  return [
    ...capped([...changed].map((action) => `the definition of "${action}" has changed since the baseline`)),
    ...capped([...tests.values()].flatMap((test) => slower(test, history.get(test.name)?.typicalMs))),
    ...capped(unjudged.map(({ name, record }) => `"${name}" was not judged: ${record.reason ?? "it was skipped"}`)),
  ];
}

/** The first few warnings of one kind, and a count of the rest. */
export function capped(warnings: string[]): string[] {
  const rest = warnings.length - MAX_OF_A_KIND;
  return rest > 1 ? [...warnings.slice(0, MAX_OF_A_KIND), `and ${rest} more like that`] : warnings;
}

function slower({ name, outcome, record: { durationMs } }: Test, typicalMs: number | undefined): string[] {
  if (outcome !== "passed" || typicalMs === undefined) return [];
  if (durationMs < typicalMs * SLOWER_FACTOR || durationMs < typicalMs + SLOWER_MS) return [];
  return [`"${name}" got much slower: it took ${Math.round(durationMs)} ms, and usually takes ${typicalMs} ms`];
}
