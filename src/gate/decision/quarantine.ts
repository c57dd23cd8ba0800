import { namePattern, namesOfAction } from "../../manifest/quoting.js";
import type { GateSettings } from "../../manifest/schema/manifest.js";
import type { JudgedTest } from "../../result/decision.js";

export type Quarantine = NonNullable<GateSettings["quarantine"]>;

/** The tests, with those in quarantine excused. An entry holds through its `until`, in UTC. */
export function applyQuarantine(
  tests: JudgedTest[],
  quarantine: Quarantine,
  startedAt: string,
): { tests: JudgedTest[]; warnings: string[] } {
  const isOver = ({ until }: Quarantine[number]): boolean => until !== undefined && until < startedAt.slice(0, 10);
  const inForce = quarantine
    .filter((entry) => !isOver(entry))
    .map((entry) => ({ ...entry, glob: namePattern(entry.test) }));
  const excuse = (test: JudgedTest): JudgedTest => {
    if (!test.blocking && test.class !== "flaky" && test.class !== "known-failure") return test;
    const names = [test.name, ...namesOfAction(test.action ?? test.name)];
    const entry = inForce.find(({ glob }) => names.some((name) => glob.test(name)));
    if (!entry) return test;
    const reason = `in quarantine${entry.until ? ` until ${entry.until}` : ""}: ${entry.reason}; ${test.reason}`;
    return { ...test, class: "quarantined", blocking: false, reason };
  };
  return {
    tests: tests.map(excuse),
    warnings: quarantine.filter(isOver).map(({ test, until }) => `the quarantine of "${test}" ended on ${until}`),
  };
}
