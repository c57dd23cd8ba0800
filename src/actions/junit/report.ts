import { createReadStream } from "node:fs";
import { SaxesParser } from "saxes";

export interface Fault {
  kind: "failure" | "error";
  type?: string;
  message?: string;
  text: string;
}

export interface Case {
  /** The names of the suites around it, outermost first. */
  suites: string[];
  attributes: Record<string, string>;
  faults: Fault[];
  /** There when it was skipped: the reason. */
  skipped?: string;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: runners leak colour codes into reports, and XML forbids them
const FORBIDDEN = /\x1b\[[\d;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f]/g;

/** Reads the cases of a JUnit report. `trim` is given each fault's text, and returns what is worth holding. */
export async function readCases(path: string, trim: (text: string) => string): Promise<Case[]> {
  const cases: Case[] = [];
  const suites: Record<string, string>[] = [];
  let current: Case | undefined;
  let fault: Fault | undefined;
  const parser = new SaxesParser();
  const begin = (attributes: Record<string, string>): Case => {
    const file = suites.findLast((suite) => suite.file)?.file;
    const names = suites.map(({ name = "" }) => name);
    cases.push({ suites: names, attributes: { ...(file && { file }), ...attributes }, faults: [] });
    return cases.at(-1) as Case;
  };
  parser.on("opentag", ({ name, attributes }) => {
    if (name === "testsuite") suites.push(attributes);
    else if (name === "testcase") current = begin(attributes);
    else if (name === "skipped" && current) current.skipped = attributes.message ?? "";
    else if (name === "failure" || name === "error") {
      fault = { kind: name, type: attributes.type, message: attributes.message && trim(attributes.message), text: "" };
      // A suite that could not even start has a fault of its own, outside any case.
      (current ?? begin({ name: "(suite)" })).faults.push(fault);
    }
  });
  const onText = (text: string): void => {
    if (fault) fault.text += text;
  };
  parser.on("closetag", ({ name }) => {
    if (name === "testsuite") suites.pop();
    else if (name === "testcase") current = undefined;
    else if (fault && name === fault.kind) {
      fault.text = trim(fault.text);
      fault = undefined;
    }
  });
  parser.on("text", onText);
  parser.on("cdata", onText);
  for await (const chunk of createReadStream(path, "utf8")) parser.write(chunk.replace(FORBIDDEN, ""));
  parser.close();
  return cases;
}
