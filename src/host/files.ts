import { readFileSync, renameSync, type Stats, statSync, writeFileSync } from "node:fs";

/** Undefined for anything but a regular file of up to `mostBytes` that this user may read. */
export function readSmallFile(path: string, mostBytes: number): Buffer | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= mostBytes ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}

/** For a file that testenv or a tool wrote. */
export function readJsonFile<T>(path: string): T {
  return JSON.parse(readFileSync(path, "utf8"));
}

/** Tells one writing of a file from the next, without reading it. */
export function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats): string {
  return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}

/** For this user alone. Another process reads the old text or the new one, and never a part. */
export function replaceFile(path: string, text: string): void {
  writeFileSync(`${path}.${process.pid}`, text, { mode: 0o600 });
  renameSync(`${path}.${process.pid}`, path);
}
