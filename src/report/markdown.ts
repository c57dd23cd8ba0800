import type { Decision } from "../result/decision.js";
import type { RunResult } from "../result/schema.js";
import { phaseFindings, testFindings } from "./findings.js";
import { brokenSection } from "./markdown/broken.js";
import { overview } from "./markdown/overview.js";
import { reproduceSection } from "./markdown/reproduce.js";
import { flakySection, isolationSection, otherTestsSections, warningsSection } from "./markdown/tables.js";

export interface MarkdownOptions {
  decision?: Decision;
  /** Default: what a job summary holds. */
  maxBytes?: number;
  /** What tells this run from others of the same manifest and profile, such as a matrix leg. */
  variant?: string;
  /** For the last line. These are written as they are, so they must not be a user's text. */
  links?: { label: string; url: string }[];
  /** The commit may be in nobody's clone, as with a pull request's merge commit. */
  fetchCommit?: boolean;
}

/** How many findings are shown in full, and how many rows a table has. The first that fits is used. */
const ROOMS = [
  { detailed: 10, rows: 200 },
  { detailed: 10, rows: 40 },
  { detailed: 5, rows: 15 },
  { detailed: 2, rows: 5 },
];
const LEAST_ROOM = { detailed: 1, rows: 1 };

/** A run, and the gate's decision on it, for a reviewer. */
export function markdownReport(result: RunResult, options: MarkdownOptions = {}): string {
  const { decision, maxBytes = 1_000_000, links = [] } = options;
  const tests = testFindings(result, decision);
  const phases = phaseFindings(result);
  const blocking = tests.filter((test) => test.blocking);
  // A step or check may fail only when all the actions run.
  const toRepeat = phases.length > 0 ? [] : blocking;
  const render = (room: typeof LEAST_ROOM): string => {
    const blocks = [
      ...overview(result, options),
      ...brokenSection({ tests: blocking, phases, problems: decision?.problems ?? [] }, room),
      ...(blocking.length + phases.length > 0 ? reproduceSection(result, toRepeat, options) : []),
      ...flakySection(tests, room.rows),
      ...otherTestsSections(tests, room.rows),
      ...warningsSection(result, decision, room.rows),
      ...isolationSection(result, room.rows),
      links.map(({ label, url }) => `[${label}](${url})`).join(" · "),
    ];
    return `${blocks.filter(Boolean).join("\n\n")}\n`;
  };
  for (const room of ROOMS) {
    const text = render(room);
    if (Buffer.byteLength(text) <= maxBytes) return text;
  }
  return render(LEAST_ROOM);
}
