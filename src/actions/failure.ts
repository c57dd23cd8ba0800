import { resolve } from "node:path";
import type { RunContext } from "../context.js";
import { EPOCH_TIME, TIMESTAMP } from "../gate/decision/noise.js";
import { readSmallFile } from "../host/files.js";
import type { Action } from "../manifest/schema/actions.js";
import type { FailureDetail, TestResult } from "../result/schema.js";
import { isFailure } from "../result/status.js";
import { fingerprint } from "./fingerprint.js";
import { Sources } from "./junit/place.js";
import { besideRunner } from "./junit/script.js";
import type { Verdict } from "./outcome.js";
import { normalizeOutput } from "./output/normalize.js";
import { couldNotStart, otherErrors, stoppedEarly } from "./output/runner-output.js";
import type { ActionRun } from "./sequence.js";

/** Longer output is compared by its signature, so that results stay small. */
const LONGEST_TEXT = 32 * 1024;
const LARGEST_SOURCE = 4 * 1024 * 1024;
const MOST_FRAMES = 50;
const TWO_DAYS_MS = 48 * 3_600_000;

const POSITION =
  /File "[^"\n]+", line \d+|(?<![^\s(["'])(?:file:\/\/)?[^\s()[\]"':]+\.[A-Za-z]\w{0,5}:(?:line )?\d+(?::\d+)?/g;
const STACK_LINE =
  /^\s*(?:(?:at|❯|from|#) .*(?::(?:line )?\d+|\((?:<anonymous>|native|Native Method|Unknown Source|index \d+)\))|File ".*", line \d|\.\.\. \d+ (?:more|lines))/;
/** A numbered line of source, or the marks under one. */
const CODE_FRAME = /^\s*>?\s*\d+ ?\||^[\s^~_|]*$/;

/** Adds what the gate needs to tell this failure from another: to the action, or else to each of its failed cases. */
export function withFailureDetail(
  verdict: Verdict,
  run: { context: RunContext; action: Action; performed: ActionRun; folders: string[] },
): Verdict {
  const { context, action, performed, folders } = run;
  const { reply, unmet, reason = "" } = performed.outcome;
  const reader = new FailureReader(context, folders);
  const command = reply?.exit;
  const output = command && !performed.secret ? (reply?.outputs ?? []).map((each) => each.kept()).join("\n") : "";

  const tests = verdict.tests?.map((test) =>
    isFailure(test.status) ? { ...test, failure: reader.ofCase(test) } : test,
  );
  const ran = tests && { script: JSON.stringify(action.invoke), output, tests, folders };
  const exitCode = command && unmet.includes("exitCode") ? command.exitCode : undefined;
  const beside = ran && exitCode !== undefined ? besideRunner(action, output) : undefined;
  const errors = ran && (exitCode === undefined ? [] : otherErrors(ran, exitCode, reader.normalize));
  errors?.push(...(beside?.failed.map((each) => context.redactor.text(`${each} failed`)) ?? []));
  if (ran?.tests.some(({ failure }) => failure)) {
    const stopped = command?.timedOut || beside?.skipsSome || stoppedEarly(ran, exitCode) || undefined;
    return { ...verdict, tests, otherErrors: errors, stoppedEarly: stopped };
  }

  const didNotRun =
    (action.junit && !verdict.tests) || (command && couldNotStart(output, command.exitCode)) || undefined;
  if (command && !performed.secret && output.length <= LONGEST_TEXT) {
    const ending = fingerprint([performed.step, unmet.toSorted(), command.timedOut || command.exitCode]);
    return { ...verdict, otherErrors: errors, failure: { ...reader.read(output), ending, isOutput: true, didNotRun } };
  }
  // Of a reply, only the values that were asked about count. The time that it took is no value.
  const values = reply && !command && !performed.secret && !unmet.includes("maxMs") ? reason : "";
  const text = reader.normalize(context.redactor.text(values));
  return { ...verdict, otherErrors: errors, failure: { text, ending: verdict.signature, didNotRun } };
}

/** Of a crashed service's log, what tells the cause: its last complaints, or else its last line. The rest is traffic. */
export function causeInLog(context: RunContext, log: string): string {
  const lines = new FailureReader(context, []).read(log).text.split("\n");
  const complaints = lines.filter((line) => /error|exception|panic|fatal|fail/i.test(line));
  return (complaints.length > 0 ? [...new Set(complaints)].slice(-3) : lines.slice(-1)).join("\n");
}

/** Splits a failure's text into what it says and where it happened, since a harmless edit moves the latter. */
class FailureReader {
  readonly normalize: (text: string) => string;
  private readonly sources: Sources;
  private readonly files = new Map<string, { text: string; lines: Set<string> }>();

  constructor(
    private readonly context: RunContext,
    folders: string[],
  ) {
    this.normalize = normalizeOutput(context, maskNow);
    this.sources = new Sources(context.place, folders);
  }

  ofCase({ actual, signature }: TestResult): FailureDetail {
    if (typeof actual !== "string") return { text: "", ending: signature };
    // pytest marks what was raised with E. The rest is source code and arguments.
    const raised = actual.match(/^E {3}.*/gm)?.map((line) => line.slice(1));
    // Where a long text was cut depends on the length of the paths in it.
    const whole = actual.replace(/(?:\n.*)?\n\.\.\.\n[\s\S]{1500,}$/, "");
    // node:test wraps the error in one of its own, whose layout depends on the test's place in the file.
    const unwrapped = whole.replace(/^\[?Error \[ERR_TEST_FAILURE\][\s\S]*?\bcause: /, "");
    return this.read(actual, raised?.join("\n") ?? unwrapped);
  }

  read(trace: string, said = trace): FailureDetail {
    const own = this.sources.framesIn(trace).filter(({ file }) => this.sources.find(file));
    const frames = [...new Set(own.map(({ file, line }) => `${file}:${line}`))].slice(0, MOST_FRAMES);
    const files = [...new Set(own.map(({ file }) => file))].slice(0, MOST_FRAMES).map((file) => this.source(file));
    const quotesSource = (line: string): boolean => {
      const code = line.replace(/^>/, "").trim();
      return files.some(({ text, lines }) => lines.has(code) || (code.includes("(") && text.includes(code)));
    };
    const lines = this.normalize(said)
      .split("\n")
      .filter((line) => !STACK_LINE.test(line) && !CODE_FRAME.test(line) && !quotesSource(line))
      .map((line) => line.replace(POSITION, "").trim());
    return { text: lines.filter(Boolean).join("\n"), frames: frames.length > 0 ? frames : undefined };
  }

  private source(file: string): { text: string; lines: Set<string> } {
    const { workdir, src } = this.context.place;
    let source = this.files.get(file);
    if (!source) {
      const read = (root: string): Buffer | undefined => readSmallFile(resolve(root, file), LARGEST_SOURCE);
      const text = (read(workdir) ?? read(src))?.toString() ?? "";
      source = { text, lines: new Set(text.split("\n").map((line) => line.trim())) };
      this.files.set(file, source);
    }
    return source;
  }
}

/** The current time belongs to this run, like its ports. Any other time may be what the test is about. */
function maskNow(text: string): string {
  const unless = (ms: number, written: string): string =>
    Math.abs(ms - Date.now()) < TWO_DAYS_MS ? "<time>" : written;
  return text
    .replace(TIMESTAMP, (time) => unless(Date.parse(time.slice(0, 10).replaceAll("/", "-")), time))
    .replace(EPOCH_TIME, (time) => unless(Number(time.slice(0, 10)) * 1000, time));
}
