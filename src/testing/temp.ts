import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const made = new Set<string>();

/** A new empty folder. `cleanupTempDirs` removes it, as does the end of the process. */
export function createTempDir(prefix = "test-"): string {
  const dir = mkdtempSync(join(realpathSync(tmpdir()), prefix.replaceAll("/", "-")));
  if (made.size === 0) process.once("exit", cleanupTempDirs);
  made.add(dir);
  return dir;
}

/** Removes the folder when `use` ends, however it does. */
export async function withTempDir<T>(prefix: string, use: (dir: string) => T | Promise<T>): Promise<T> {
  const dir = createTempDir(prefix);
  try {
    return await use(dir);
  } finally {
    remove(dir);
  }
}

export function cleanupTempDirs(): void {
  for (const dir of made) remove(dir);
}

function remove(dir: string): void {
  rmSync(dir, { recursive: true, force: true });
  made.delete(dir);
  if (made.size === 0) process.off("exit", cleanupTempDirs);
}
