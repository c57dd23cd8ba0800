import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchPath } from "../ownership/record.js";
import type { RunResult } from "../result/schema.js";

const KEPT_RUNS = 20;
/** A newer folder stays however many there are: whoever started that run may not have read it yet. */
const YOUNG_MS = 3_600_000;

/** Makes the run's folder, empty, and prunes old ones beside it. */
export function prepareFolder(folder: string): void {
  const runs = dirname(folder);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  if (!existsSync(join(runs, ".gitignore"))) writeFileSync(join(runs, ".gitignore"), "*\n");
  const others = readdirSync(runs, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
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
  // A rename would replace a link, a pipe or a device such as /dev/stdout.
  const draft = lstatSync(path, { throwIfNoEntry: false })?.isFile() === false ? path : `${path}.new`;
  writeFileSync(draft, `${JSON.stringify(result, undefined, 2)}\n`);
  if (draft !== path) renameSync(draft, path);
}
