import { hash } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { basename } from "node:path";
import { type FileType, typeOfFile } from "../isolation/binds/file-types.js";
import { stampOf } from "./files.js";
import type { SourceFile } from "./source-files.js";

/** By path, what source files were like at one time. Plain data. */
export type FileStates = Record<string, FileState>;

interface FileState {
  stamp: string;
  /** A hash, by which a file that is saved as it was has not changed. */
  content?: string;
  /** Its last change came during a run, and it is neither tracked nor code. */
  isOutput?: boolean;
}

export interface FileChange {
  path: string;
  kind: "new" | "edited" | "deleted";
  /** Absent when it was deleted. */
  file?: SourceFile;
}

/** When a run began and ended. */
export type Period = [fromMs: number, toMs: number];

const LARGEST_HASHED = 4 * 1024 * 1024;
/** File times come from a coarser clock than ours. */
const CLOCK_SLACK_MS = 20;

/** What has changed, less what the run of that period wrote, such as a report. `states` is `known` when no file was touched. */
export function compareFiles(
  known: FileStates,
  now: SourceFile[],
  run?: Period,
): { changes: FileChange[]; states: FileStates } {
  const changes: FileChange[] = [];
  const touched: FileStates = {};
  for (const file of now) {
    const { path, isCertain } = file;
    const before = known[path];
    if (before?.stamp === stampOf(file.stats)) continue;
    const isOutput = !isCertain && isDuring(file, run);
    const state = { ...stateOf(file, { hashed: true }), isOutput };
    touched[path] = state;
    if (state.content !== undefined && state.content === before?.content) continue;
    // One that was there before may have been saved during the run, so it counts the first time.
    if (isOutput && (!before || before.isOutput || typeOfPath(path) === "report")) continue;
    changes.push({ path, kind: before ? "edited" : "new", file });
  }
  const present = new Set(now.map(({ path }) => path));
  const gone = Object.keys(known).filter((path) => !present.has(path));
  if (gone.length === 0 && Object.keys(touched).length === 0) return { changes, states: known };
  const states = { ...known, ...touched };
  for (const path of gone) {
    if (!known[path]?.isOutput && typeOfPath(path) !== "report") changes.push({ path, kind: "deleted" });
    delete states[path];
  }
  return { changes, states };
}

export function stateOf(file: SourceFile, { hashed }: { hashed: boolean }): FileState {
  return { stamp: stampOf(file.stats), content: hashed ? contentOf(file) : undefined };
}

export function isDuring({ stats: { ctimeMs } }: SourceFile, run: Period | undefined): boolean {
  return run !== undefined && ctimeMs >= run[0] - CLOCK_SLACK_MS && ctimeMs <= run[1];
}

export function typeOfPath(path: string): FileType {
  return typeOfFile(basename(path), () => "");
}

function contentOf({ path, stats }: SourceFile): string | undefined {
  if (stats.size > LARGEST_HASHED) return undefined;
  try {
    return `${stats.mode} ${hash("sha1", stats.isSymbolicLink() ? readlinkSync(path) : readFileSync(path))}`;
  } catch {
    return undefined;
  }
}
