import { readdirSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, UsageError } from "../../errors.js";
import type { Decision } from "../../result/decision.js";
import { readRunResult } from "../../result/read.js";
import type { RunResult } from "../../result/schema.js";
import { writeResult } from "../../run/folder.js";

export const RESULT_FILE = "result.json";
export const DECISION_FILE = "decision.json";

/** What lies beside a run's `result.json`, and holds JSON that is no result. */
const RUN_FILES = new Set([DECISION_FILE, "evidence", "artifacts", "logs", "attempts", "base"]);

/** The results in these files, and at any depth in these folders. */
export function readResults(paths: string[]): RunResult[] {
  const refuse = (message: string): never => {
    throw new UsageError(message);
  };
  return paths.flatMap((path) => {
    const files = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? resultFilesIn(path, refuse) : [path];
    return files.length > 0 ? files.map(readRunResult) : refuse(`${path} holds no result`);
  });
}

export function writeGated(folder: string, { result, decision }: { result: RunResult; decision: Decision }): void {
  writeResult(join(folder, RESULT_FILE), result);
  writeFileSync(join(folder, DECISION_FILE), `${JSON.stringify(decision, undefined, 2)}\n`);
}

/** The JSON files at any depth, less those that runs keep as evidence. */
export function resultFilesIn(folder: string, warn: (message: string) => void, seen = new Set<string>()): string[] {
  let names: string[];
  try {
    if (seen.size === seen.add(realpathSync(folder)).size) return [];
    names = readdirSync(folder).sort();
  } catch (error) {
    warn(`cannot read ${folder}: ${messageOf(error)}`);
    return [];
  }
  const isRunFolder = names.includes(RESULT_FILE);
  return names.flatMap((name) => {
    if (name === ".git" || name === "node_modules" || (isRunFolder && RUN_FILES.has(name))) return [];
    const path = join(folder, name);
    const kind = kindOf(path);
    if (kind === "folder") return resultFilesIn(path, warn, seen);
    return kind === "file" && /\.json$/i.test(name) ? [path] : [];
  });
}

function kindOf(path: string): "folder" | "file" | undefined {
  try {
    const stats = statSync(path);
    return stats.isDirectory() ? "folder" : stats.isFile() ? "file" : undefined;
  } catch {
    return undefined; // A broken link.
  }
}
