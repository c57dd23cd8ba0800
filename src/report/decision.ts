import type { Proof } from "../gate/decision/proof.js";
import { counted } from "../result/counted.js";
import type { Decision, JudgedTest } from "../result/decision.js";
import type { RunResult } from "../result/schema.js";
import { type Palette, palette, plain } from "./style.js";
import { comparison, tally } from "./tally.js";

const MOST_OF_A_CLASS = 20;
const LAST_WORDS = { pass: "GATE PASSED", block: "GATE BLOCKED", error: "GATE COULD NOT TELL" };

/** The gate's decision for a terminal: each test that did not simply pass, then the last word. */
export function decisionReport(result: RunResult, decision: Decision, { color }: { color: boolean }): string {
  const paint = palette(color);
  const counts = tally(result, decision);
  const shown = counts.flatMap(({ kind }) => {
    const tests = decision.tests.filter((test) => test.class === kind && isNotable(test));
    const rest = tests.length - MOST_OF_A_CLASS;
    const lines = tests.slice(0, MOST_OF_A_CLASS).map((test) => testLine(test, paint));
    return rest > 0 ? [...lines, paint.dim(`  … and ${rest} more`)] : lines;
  });
  const tone = decision.decision === "pass" ? paint.green : paint.red;
  const untested = decision.decision === "block" && decision.problems.length > 0 ? "a step or check failed" : "";
  const found = counts.map(({ text }) => text).join(", ") || untested;
  const summary = [found, plain(comparison(decision))].filter(Boolean).join("; ");
  const last = `${paint.bold(tone(LAST_WORDS[decision.decision]))} ${summary}`;
  return `\n${[...shown, ...remarks(decision, paint), last].join("\n")}\n`;
}

export function proofReport(proof: Proof, { color }: { color: boolean }): string {
  const paint = palette(color);
  const fixed = proof.fixed.map((name) => `${paint.green("✓")} ${plain(name)} ${paint.dim("failed, and passes now")}`);
  const last = proof.proven
    ? `${paint.bold(paint.green("PROVEN"))} ${counted(proof.fixed.length, "test")} went from red to green, and none regressed`
    : paint.bold(paint.red("NOT PROVEN"));
  return `${[...fixed, ...remarks(proof, paint), last].join("\n")}\n`;
}

function isNotable(test: JudgedTest): boolean {
  return test.class !== "pass" && test.class !== "new";
}

function testLine({ name, class: kind, blocking, reason }: JudgedTest, paint: Palette): string {
  const [mark, tone] = blocking ? ["✗", paint.red] : kind === "fixed" ? ["✓", paint.green] : ["~", paint.yellow];
  return `${tone(`${mark} ${kind.padEnd(13)}`)} ${paint.bold(plain(name))} ${paint.dim(`(${plain(reason)})`)}`;
}

function remarks({ problems, warnings }: Pick<Decision, "problems" | "warnings">, paint: Palette): string[] {
  const hanging = (text: string): string => plain(text).replaceAll("\n", "\n  ");
  return [
    ...problems.map((problem) => `${paint.red("✗")} ${hanging(problem)}`),
    ...warnings.map((warning) => `${paint.yellow("warning:")} ${hanging(warning)}`),
  ];
}
