import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { readSmallFile } from "../host/files.js";
import { isOurs, randomName, scratchPath } from "../ownership/record.js";
import type { RunResult } from "../result/schema.js";
import { RESULT_VERSION } from "../result/vocabulary.js";

const KEPT_RUNS = 20;
/** A newer folder stays however many there are: whoever started that run may not have read it yet. */
const YOUNG_MS = 3_600_000;
const LARGEST_RESULT_BYTES = 128 * 1024 * 1024;

/** Where runs keep their files: in the checkout or, when that cannot be written, in the temp folder. */
export function runsFolderOf(src: string): string {
  const usual = join(src, ".testenv/runs");
  try {
    accessSync([usual, dirname(usual)].find(existsSync) ?? src, constants.W_OK);
    return usual;
  } catch {
    return spareFolder();
  }
}

/** Makes the run's folder, empty, and prunes old ones beside it. Only what a run made is ever removed. */
export function prepareFolder(folder: string): void {
  const runs = dirname(folder);
  mkdirSync(runs, { recursive: true, mode: runs === spareFolder() ? 0o700 : undefined });
  if (runs === spareFolder() && !isOurs(runs)) throw new Error(`${runs} is another user's`);
  if (existsSync(folder) && readdirSync(folder).length > 0 && !isRunFolder(folder))
    throw new Error(`${folder} holds files that no run made: move it, or choose another slot`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  try {
    writeFileSync(join(folder, ".gitignore"), markOf(folder));
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
  const others = readdirSync(runs, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && isRunFolder(join(runs, entry.name)))
    .map(({ name }) => ({ name, changed: statSync(join(runs, name), { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.changed - a.changed);
  for (const { name, changed } of others.slice(KEPT_RUNS)) {
    if (Date.now() - changed < YOUNG_MS || existsSync(scratchPath(name))) continue;
    try {
      rmSync(join(runs, name), { recursive: true, force: true });
    } catch {
      // Another user's.
    }
  }
}

/** A reader never sees half a result. */
export function writeResult(path: string, result: RunResult): void {
  mkdirSync(dirname(path), { recursive: true });
  const text = `${JSON.stringify(result, undefined, 2)}\n`;
  // A rename would replace a link, a pipe or a device such as /dev/stdout.
  if (lstatSync(path, { throwIfNoEntry: false })?.isFile() === false) {
    writeFileSync(path, text);
    return;
  }
  const draft = `${path}.${randomName(8)}.new`;
  try {
    writeFileSync(draft, text);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** It names the slot, so that a copy which the user keeps under another name is theirs. */
function markOf(folder: string): string {
  return `# testenv made this folder for the run ${basename(folder)}, and removes it when it is old.\n*\n`;
}

/** By its mark, or by the result of a run of that slot. */
function isRunFolder(folder: string): boolean {
  const read = (name: string): string => String(readSmallFile(join(folder, name), LARGEST_RESULT_BYTES));
  if (read(".gitignore") === markOf(folder)) return true;
  const result = read("result.json");
  return result.includes(RESULT_VERSION) && result.includes(`\n  "slot": "${basename(folder)}",`);
}

function spareFolder(): string {
  return join(tmpdir(), `testenv.runs.${process.getuid?.()}`);
}
