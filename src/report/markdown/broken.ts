import { excerpt, tellsOfFault } from "../../result/excerpt.js";
import { briefly } from "../briefly.js";
import { type Finding, shownValue, untoldProblems } from "../findings.js";
import { andMore, code, fence, folded, prose, table } from "./text.js";

const ROOM = { lines: 15, characters: 1200 };
const MAX_DENIALS = 5;

const KINDS: Partial<Record<Finding["kind"], string>> = {
  "new-failure": "new failure",
  "new-flake": "new flake",
  "not-run": "not run",
  fail: "failed",
};

interface Broken {
  tests: Finding[];
  phases: Finding[];
  /** The decision's own account of what failed apart from tests. */
  problems: string[];
}

export function brokenSection({ tests, phases, problems }: Broken, room: { detailed: number; rows: number }): string[] {
  // A test that did not run has nothing to show, and the step that stopped it says more.
  const [failed, absent] = [tests.filter(ran), tests.filter((test) => !ran(test))];
  const all = [...failed.slice(0, room.detailed), ...phases];
  const detailed = all.slice(0, room.detailed + Math.min(phases.length, Math.ceil(room.detailed / 2)));
  const listed = [...all.slice(detailed.length), ...failed.slice(room.detailed), ...absent];
  const untold = untoldProblems(problems, phases);
  if (detailed.length + listed.length + untold.length === 0) return [];
  const rows = listed.slice(0, room.rows).map((finding) => {
    return [code(finding.name), kindOf(finding), prose(finding.reason ?? finding.judgement ?? "", 200)];
  });
  return [
    "### What broke",
    untold
      .slice(0, room.rows)
      .map((problem) => `- ${prose(problem)}`)
      .join("\n"),
    ...andMore(untold, room.rows),
    ...detailed.flatMap(inFull),
    rows.length > 0 ? table(["Test", "Outcome", "Why"], rows) : "",
    ...andMore(listed, room.rows),
  ];
}

function inFull(finding: Finding): string[] {
  const { name, place, judgement, reason, output, logs, denials } = finding;
  const where = place?.line ? code(`${place.file}:${place.line}`) : "";
  return [
    `#### ${code(name)} · ${kindOf(finding)}`,
    [where, prose(judgement ?? "")].filter(Boolean).join(" · "),
    reason?.includes("\n") ? fence(briefly(reason, ROOM)) : prose(reason ?? "", 800),
    comparison(finding),
    output ? fence(excerpt(output, ROOM)) : "",
    ...(denials.length > 0 ? ["The egress proxy refused:", deniedList(denials), ...andMore(denials, MAX_DENIALS)] : []),
    ...logs.map(({ service, text }) => {
      const log = `From the log of ${code(service)}:\n\n${fence(excerpt(text, ROOM))}`;
      return tellsOfFault(text) ? log : folded("Service log", log);
    }),
  ];
}

function comparison({ expected, actual }: Finding): string {
  // A trace, which is no side of a comparison.
  if (expected === undefined && typeof actual === "string") return fence(briefly(actual, ROOM));
  const side = (sign: string, label: string, value: unknown): string[] => {
    if (value === undefined) return [];
    const compact = JSON.stringify(value);
    const text = typeof value !== "string" && compact.length < 90 ? compact : shownValue(value);
    const lines = briefly(text, ROOM).split(/\r\n?|\n/);
    return lines.map((line, index) => `${sign} ${(index === 0 ? label : "").padEnd(10)}${line}`);
  };
  const lines = [...side("+", "expected:", expected), ...side("-", "actual:", actual)];
  return lines.length > 0 ? fence(lines.join("\n"), "diff") : "";
}

function deniedList(denials: string[]): string {
  return denials
    .slice(0, MAX_DENIALS)
    .map((denial) => `- ${prose(denial, 200)}`)
    .join("\n");
}

function kindOf({ kind }: Finding): string {
  return KINDS[kind] ?? kind;
}

function ran({ kind }: Finding): boolean {
  return kind !== "not-run" && kind !== "removed";
}
