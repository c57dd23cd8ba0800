import { existsSync, readFileSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "vitest";
import { leftovers } from "./docker.js";

export const scratchOf = (slot) => join(realpathSync(tmpdir()), `testenv-${slot}`);

/** A zombie counts as gone: whoever adopted it may be slow to notice. */
export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** Waits until a command has written a line to the file, and returns it. */
export async function written(dir, name) {
  const path = join(dir, name);
  await expect
    .poll(() => existsSync(path) && readFileSync(path, "utf8").endsWith("\n"), { timeout: 90_000 })
    .toBe(true);
  return readFileSync(path, "utf8").trim();
}

/** What the slot has on the engine and on disk. */
export async function remains(slot) {
  return [...(await leftovers(slot)), ...(existsSync(scratchOf(slot)) ? [scratchOf(slot)] : [])];
}
