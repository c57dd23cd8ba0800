import { formatDiagnostic } from "../manifest/diagnostic.js";
import type { Sources } from "../manifest/loaded.js";
import type { PhaseResult, RunResult, Status } from "../result/schema.js";
import { isCrashTest } from "../result/vocabulary.js";
import { type Finding, phaseFindings, shownValue, testFindings } from "./findings.js";
import { withoutRepeats } from "./repeats.js";
import { duration, type Palette, palette, plain, statusMark } from "./style.js";

const MOST_FAILURES = 25;

export interface TerminalOptions {
  color: boolean;
  folder?: string;
  /** The manifest's files, to quote the line at fault. */
  source?: Sources;
}

/** The closing report of a run: what the isolation checks saw, what went wrong and where, and the tally. */
export function terminalReport(result: RunResult, { color, folder, source }: TerminalOptions): string {
  const paint = palette(color);
  const all = testFindings(result);
  const failures = all.filter(({ name }) => !isCrashTest(name));
  const stopped = phaseFindings(result);
  const blocks = [
    skipped(result, paint),
    // These are long, and would push a failure's cause off the screen.
    proofs(result, paint),
    ...withoutRepeats(failures.slice(0, MOST_FAILURES)).map((finding) => failure(finding, paint)),
    ...(failures.length > MOST_FAILURES ? [[`… and ${failures.length - MOST_FAILURES} more, in the result`]] : []),
    // Last and in full, so that the cause is on the screen when the run ends.
    ...all.filter(({ name }) => isCrashTest(name)).map((finding) => failure(finding, paint)),
    ...result.phases.map((phase) =>
      stoppage(
        phase,
        stopped.find(({ name }) => name === phase.phase),
        source,
        paint,
      ),
    ),
    ...stopped
      .filter(({ name }) => !result.phases.some(({ phase }) => phase === name))
      .map((finding) => failure(finding, paint)),
    result.runClass === "red" && result.verdict === "pass"
      ? ["A red run must have a failed action, and none failed."]
      : [],
    [tally(result, paint), ...(folder === undefined ? [] : [paint.dim(`result, logs and evidence: ${folder}`)])],
  ];
  return blocks.flatMap((lines) => (lines.length === 0 ? [] : [`\n${lines.join("\n")}\n`])).join("");
}

function failure(finding: Finding, paint: Palette): string[] {
  const { name, kind, place, reason, expected, actual } = finding;
  const where = place === undefined ? "" : paint.dim(`  ${plain(place.file)}${place.line ? `:${place.line}` : ""}`);
  const mark = kind === "flaky" ? paint.yellow("~") : statusMark(kind, paint);
  const value = (label: string, shown: unknown): string[] =>
    shown === undefined ? [] : indented(shownValue(shown), `  ${label}`);
  return [
    `${mark} ${paint.bold(plain(name))}${where}`,
    ...(kind === "flaky" ? [`  flaky: ${finding.attempts.join(", then ")}`] : []),
    ...(reason === undefined ? [] : indented(reason, "  ")),
    ...value("expected: ", expected).map(paint.green),
    ...value("actual:   ", actual).map(paint.red),
    ...context(finding, paint),
  ];
}

function stoppage(
  phase: PhaseResult,
  finding: Finding | undefined,
  source: Sources | undefined,
  paint: Palette,
): string[] {
  if (phase.error === undefined || finding === undefined) return [];
  const { file, line, column = 1 } = phase.source ?? {};
  const position = file !== undefined && line !== undefined ? { file, line, column } : undefined;
  const [first = "", ...rest] = plain(
    formatDiagnostic({ message: phase.error, help: phase.help, position, source }),
  ).split("\n");
  return [paint.red(first), ...rest, ...context(finding, paint)];
}

function context({ output, denials, logs }: Finding, paint: Palette): string[] {
  const quoted = (title: string, text: string): string[] => [
    `  ${plain(title)}:`,
    ...plain(text)
      .trimEnd()
      .split("\n")
      .map((line) => `    ${paint.dim("|")} ${line}`),
  ];
  return [
    ...(output ? quoted("output", output) : []),
    ...(denials.length > 0 ? quoted("egress", denials.join("\n")) : []),
    ...logs.flatMap(({ service, text }) => quoted(`log of ${service}`, text)),
  ];
}

/** Skips that the user did not write down and that no failure explains. */
function skipped({ actions }: RunResult, paint: Palette): string[] {
  const unasked = actions.filter((action) => action.skipped === "no-live-stack").slice(0, MOST_FAILURES);
  return unasked.map(({ name, reason = "" }) => `${statusMark("skip", paint)} ${plain(name)}: ${plain(reason)}`);
}

function proofs({ phases }: RunResult, paint: Palette): string[] {
  const checks = phases.flatMap(({ phase, isolationChecks }) =>
    phase === "test" || phase === "teardown" ? isolationChecks : [],
  );
  return checks
    .filter(({ status }) => status === "pass")
    .map(({ check, detail = "" }) => `${statusMark("pass", paint)} ${plain(check)} ${paint.dim(plain(detail))}`);
}

const TALLIED: [Status, string][] = [
  ["pass", "passed"],
  ["fail", "failed"],
  ["error", "could not tell"],
  ["skip", "skipped"],
];

function tally({ actions, verdict, interrupted, totalDurationMs }: RunResult, paint: Palette): string {
  const counts = TALLIED.map(([status, word]) => ({
    word,
    count: actions.filter((action) => action.status === status).length,
  }));
  const told = counts.filter(({ count }) => count > 0).map(({ count, word }) => `${count} ${word}`);
  const color = verdict === "pass" ? paint.green : verdict === "skip" ? paint.yellow : paint.red;
  const word = paint.bold(color(interrupted ? "INTERRUPTED" : verdict.toUpperCase()));
  return `${word} ${[told.join(", "), `in ${duration(totalDurationMs)}`].filter(Boolean).join(" ")}`;
}

function indented(text: string, label: string): string[] {
  return plain(text)
    .trimEnd()
    .split("\n")
    .map((line, index) => (index === 0 ? label : " ".repeat(label.length)) + line);
}
