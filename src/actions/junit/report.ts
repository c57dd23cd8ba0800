import { createReadStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { DecodeStream } from "encoding-sniffer";
import { SaxesParser, type SaxesTagPlain } from "saxes";

type Attributes = Record<string, string>;

export interface Fault {
  kind: "failure" | "error";
  type?: string;
  message?: string;
  text: string;
}

export interface Case {
  /** The path of the report that holds it. */
  report: string;
  /** The suites around it, outermost first. Cases of one suite share the object. */
  suites: Attributes[];
  attributes: Attributes;
  faults: Fault[];
  /** One fault for each other attempt that the runner made. */
  reruns: Fault[];
  /** There when it was skipped: the reason. */
  skipped?: string;
}

/** Surefire, nextest and Playwright write the last four for attempts. */
const FAULTS = new Map<string, { kind: Fault["kind"]; list: "faults" | "reruns" }>([
  ["failure", { kind: "failure", list: "faults" }],
  ["error", { kind: "error", list: "faults" }],
  ["flakyFailure", { kind: "failure", list: "reruns" }],
  ["flakyError", { kind: "error", list: "reruns" }],
  ["rerunFailure", { kind: "failure", list: "reruns" }],
  ["rerunError", { kind: "error", list: "reruns" }],
]);

// biome-ignore lint/suspicious/noControlCharactersInRegex: runners leak colour codes into reports, and XML forbids them
const CONTROL = /\x1b\[[\d;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f]/g;
/** The parser leaves a reference to a forbidden character as it is written. */
const ESCAPED_CONTROL = /&#(?:x1b|27);\[[\d;]*m|&#(?:x0*1?[\da-f]|0*(?:[12]?\d|3[01]));/gi;

/** Reads the cases of a JUnit report. `trim` is given each fault's text, and returns what is worth holding. */
export async function readCases(path: string, trim: (text: string) => string): Promise<Case[]> {
  const report = new Report(path, (text) => trim(text.replace(ESCAPED_CONTROL, "")));
  const parser = new SaxesParser();
  parser.on("opentag", (tag) => report.open(tag));
  parser.on("closetag", ({ name }) => report.close(name));
  parser.on("text", (text) => report.text(text));
  parser.on("cdata", (text) => report.text(text));
  parser.on("comment", (text) => report.comment(text));
  parser.on("error", (error) => {
    if (!error.message.endsWith("malformed character entity.")) throw error;
  });
  await pipeline(createReadStream(path), new DecodeStream({ defaultEncoding: "utf-8" }), async (chunks) => {
    for await (const chunk of chunks) parser.write(chunk.replace(CONTROL, ""));
  });
  parser.close();
  return report.finish();
}

class Report {
  private readonly cases: Case[] = [];
  private suites: Attributes[] = [];
  private current: Case | undefined;
  private fault: Fault | undefined;
  /** How many tests node:test says have failed. */
  private counted = 0;

  constructor(
    private readonly path: string,
    private readonly trim: (text: string) => string,
  ) {}

  open({ name, attributes }: SaxesTagPlain): void {
    const known = FAULTS.get(name);
    if (name === "testsuite") this.suites = [...this.suites, attributes];
    else if (name === "testcase") this.current = this.begin(attributes);
    else if (name === "skipped" && this.current) this.current.skipped = attributes.message ?? "";
    else if (known) {
      const { type, message } = attributes;
      this.fault = { kind: known.kind, type, message: message && this.trim(message), text: "" };
      // A suite that could not even start has a fault of its own, outside any case.
      (this.current ?? this.begin({ name: "(suite)" }))[known.list].push(this.fault);
    }
  }

  close(name: string): void {
    if (name === "testsuite") this.suites = this.suites.slice(0, -1);
    else if (name === "testcase" && this.current) {
      applyStatus(this.current);
      this.current = undefined;
    } else if (this.fault && FAULTS.has(name)) {
      this.fault.text = this.trim(this.fault.text);
      this.fault = undefined;
    }
  }

  text(text: string): void {
    if (this.fault) this.fault.text += text;
  }

  comment(text: string): void {
    if (this.suites.length === 0) this.counted += Number(/^ fail (\d+) $/.exec(text)?.[1] ?? 0);
  }

  /** node:test writes a test that has subtests as a suite, and leaves its own failure out. Only the total shows it. */
  finish(): Case[] {
    const shown = this.cases.filter(({ faults, skipped }) => faults.length > 0 && skipped === undefined);
    const hidden = this.counted - shown.length - new Set(shown.flatMap(({ suites }) => suites)).size;
    const message = `the runner counts ${hidden} more failed than its report shows`;
    if (hidden > 0) this.begin({ name: "(suite)" }).faults.push({ kind: "failure", message, text: "" });
    return this.cases;
  }

  private begin(attributes: Attributes): Case {
    const { path: report, suites } = this;
    const file = suites.findLast((suite) => suite.file)?.file;
    const one = { report, suites, attributes: { ...(file && { file }), ...attributes }, faults: [], reruns: [] };
    this.cases.push(one);
    return one;
  }
}

/** GoogleTest, CTest and others tell some outcomes by an attribute alone. */
function applyStatus(one: Case): void {
  if (one.faults.length > 0) return;
  for (const word of [one.attributes.status, one.attributes.result].map((each) => each?.toLowerCase() ?? "")) {
    if (/^(not_?run|disabled|suppressed|skip(ped)?|ignored|pending)$/.test(word)) one.skipped ??= word;
    else if (/^(fail(ed|ure)?|error)$/.test(word)) one.faults = [{ kind: "failure", message: word, text: "" }];
  }
}
