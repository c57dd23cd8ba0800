import { getInput, getMultilineInput } from "@actions/core";
import { UsageError } from "../errors.js";
import { parseMap } from "../manifest/field.js";
import type { RunClass } from "../result/schema.js";
import { RUN_CLASSES } from "../result/vocabulary.js";
import { parseShard } from "../run/shard.js";

export interface Inputs {
  command: "gate" | "run" | "validate";
  manifest: string | undefined;
  profile: string | undefined;
  params: Record<string, string>;
  runClass: RunClass | undefined;
  shard: { index: number; total: number } | undefined;
  corpus: string | undefined;
  results: string[];
  /** Empty for most jobs. */
  variant: string;
  comment: boolean;
  cache: boolean;
  fresh: boolean;
  retentionDays: number | undefined;
  token: string | undefined;
}

export function readInputs(): Inputs {
  const inputs: Omit<Inputs, "variant"> = {
    command: oneOf("command", ["gate", "run", "validate"]) ?? "gate",
    manifest: text("manifest"),
    profile: text("profile"),
    params: Object.fromEntries(lines("params").map(parameter)),
    runClass: oneOf("run-class", RUN_CLASSES),
    shard: shard(),
    corpus: text("corpus"),
    results: lines("results"),
    comment: oneOf("comment", ["true", "false"]) === "true",
    cache: oneOf("cache", ["true", "false"]) === "true",
    fresh: oneOf("fresh", ["true", "false"]) === "true",
    retentionDays: retentionDays(),
    token: text("github-token"),
  };
  refuseConflicts(inputs);
  return { ...inputs, variant: variant(inputs) };
}

function refuseConflicts({ command, runClass, shard, corpus, results }: Omit<Inputs, "variant">): void {
  if (command === "gate" && runClass !== undefined && runClass !== "regression") {
    throw new UsageError(`the gate always runs as regression: for \`run-class: ${runClass}\`, add \`command: run\``);
  }
  if (command !== "gate" && (corpus !== undefined || results.length > 0)) {
    throw new UsageError(`the inputs corpus and results are the gate's: remove them, or \`command: ${command}\``);
  }
  if (shard && results.length > 0) {
    throw new UsageError("the input shard runs tests and results only judges them: give each a job of its own");
  }
}

/** By default the input is the matrix leg as JSON, or `null` outside a matrix. */
function variant({ manifest, profile, shard, results }: Omit<Inputs, "variant">): string {
  const given = getInput("variant");
  const leg = parseMap(given);
  if (leg === undefined) return given === "null" ? "" : given;
  // Shards share one history with the job that judges them, which is outside their matrix.
  if (shard || results.length > 0) return "";
  return Object.entries(leg)
    .filter(([, value]) => value !== manifest && value !== profile)
    .map(([name, value]) => `${name}=${typeof value === "string" ? value : JSON.stringify(value)}`)
    .sort()
    .join(", ");
}

function parameter(line: string): [string, string] {
  const at = line.indexOf("=");
  if (at < 1) throw invalid("params", line, "one NAME=value a line");
  return [line.slice(0, at).trim(), line.slice(at + 1)];
}

function shard(): Inputs["shard"] {
  const given = text("shard");
  if (given === undefined) return undefined;
  const parsed = parseShard(given);
  if (parsed) return parsed;
  throw invalid("shard", given, "I/N with I from 1 to N, such as 2/4");
}

function retentionDays(): number | undefined {
  const given = text("retention-days");
  if (given !== undefined && !/^\d+$/.test(given)) throw invalid("retention-days", given, "a whole number of days");
  return Number(given) || undefined;
}

function oneOf<const Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
  const given = text(name);
  const choice = choices.find((choice) => choice === given?.toLowerCase());
  if (given !== undefined && choice === undefined) throw invalid(name, given, `one of ${choices.join(", ")}`);
  return choice;
}

function text(name: string): string | undefined {
  return getInput(name) || undefined;
}

function lines(name: string): string[] {
  return getMultilineInput(name).filter(Boolean);
}

function invalid(name: string, given: string, wanted: string): UsageError {
  return new UsageError(`the input ${name} has ${JSON.stringify(given)}: write ${wanted}`);
}
