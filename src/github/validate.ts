import { relative, resolve } from "node:path";
import { EXIT } from "../cli/exit.js";
import { checkManifest } from "../manifest/load.js";
import type { Problem } from "../manifest/loaded.js";
import { code, prose, table } from "../report/markdown/text.js";
import { counted } from "../result/counted.js";
import { type Annotation, annotate } from "./annotations.js";
import type { Inputs } from "./inputs.js";
import { setOutputs, writeSummary } from "./outputs.js";

const MAX_ROWS = 200;

export function validateStep(inputs: Inputs): number {
  const { valid, errors, warnings } = checkManifest(inputs.manifest);
  reportProblems(errors, warnings);
  setOutputs({ verdict: valid ? "pass" : "fail" });
  return valid ? EXIT.pass : EXIT.usage;
}

/** Annotates a manifest's problems, and makes them the step's summary. */
export function reportProblems(errors: Problem[], warnings: Problem[]): void {
  const annotations = [...problemAnnotations("error", errors), ...problemAnnotations("warning", warnings)];
  annotate(annotations);
  const rows = annotations.slice(0, MAX_ROWS).map(({ level, file, line, message }) => {
    return [level, file ? code(line ? `${file}:${line}` : file) : "", prose(message)];
  });
  const heading =
    errors.length > 0
      ? `❌ testenv: the manifest has ${counted(errors.length, "error")}`
      : "✅ testenv: the manifest is valid";
  writeSummary(`## ${heading}\n\n${rows.length > 0 ? table(["Level", "Place", "Problem"], rows) : ""}\n`);
}

export function problemAnnotations(level: Annotation["level"], problems: Problem[]): Annotation[] {
  return problems.map(({ path, message, file, line, column }) => ({
    level,
    title: "testenv manifest",
    message: path ? `${path}: ${message}` : message,
    file: file && relative(process.env.GITHUB_WORKSPACE ?? ".", resolve(file)),
    line,
    column,
  }));
}
