import { literalGlob, shellWord } from "../../manifest/quoting.js";
import type { RunResult } from "../../result/schema.js";
import type { Finding } from "../findings.js";
import { fence } from "./text.js";

const MAX_SELECTED = 5;
const MAX_COMMAND_LENGTH = 2000;

/** The command that repeats the failure, from the repository's root. */
export function reproduceSection(result: RunResult, broken: Finding[], options: { fetchCommit?: boolean }): string[] {
  const { manifest, profile, params = {}, commit, runClass } = result;
  const actions = [...new Set(broken.flatMap(({ action }) => action ?? []))];
  const words = [
    ...(manifest && manifest !== ".testenv/manifest.yaml" ? [manifest.replace(/^-/, "./-")] : []),
    ...(profile && profile !== "default" ? ["--profile", profile] : []),
    ...Object.entries(params).flatMap(([name, value]) => ["--param", `${name}=${value}`]),
    // As in the gate, one failure must not stop the run before it reaches the next.
    ...(runClass === "regression" && actions.length > 1 ? ["--run-class", runClass] : []),
    ...(actions.length <= MAX_SELECTED ? actions.flatMap((name) => ["--only", literalGlob(name)]) : []),
  ];
  const lines = [
    ...(options.fetchCommit && commit ? [`git fetch origin ${shellWord(commit)} && git checkout FETCH_HEAD`] : []),
    ["testenv run", ...words.map(shellWord)].join(" "),
  ].join("\n");
  return lines.length > MAX_COMMAND_LENGTH ? [] : ["### Reproduce it", fence(lines, "sh")];
}
