import { createHash, hash } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { walk } from "../copies-note.js";
import { readIfWhole, writeJson } from "./store.js";

/** A file can change again within the tick of its time, so the digest of a newer one is not remembered. */
const SETTLED_MS = 2000;
const READ_WHOLE_BYTES = 1024 * 1024;
/** Fewer files and bytes than these are read sooner than a list of them. */
const WORTH_REMEMBERING = { files: 200, bytes: 8 * 1024 * 1024 };
const OURS = /\/\.testenv\/(runs|manifest\.ya?ml|\.gitignore)$/;

type Known = Record<string, [stamp: string, digest: string]>;

/**
 * By its path from `root`, a digest of each file, folder and link: its content, and who may read or run it. Not its
 * times, nor Git's own files, which differ between clones. `store` remembers the digests of files that are unchanged.
 */
export async function digestsOf(
  root: string,
  { store, signal, isLeftOut }: { store: string; signal: AbortSignal; isLeftOut?: (path: string) => boolean },
): Promise<Map<string, string>> {
  const memo = join(store, ".digests", hash("sha256", root));
  const [known, kept] = [readIfWhole<Known>(memo) ?? {}, {} as Known];
  const digests = new Map<string, string>();
  const read = { files: 0, bytes: 0 };
  const isPassedOver = (path: string): boolean =>
    basename(path) === ".git" || OURS.test(path) || isLeftOut?.(path) === true;
  for (const [path, stats] of walk(root, isPassedOver)) {
    const name = path.slice(root.length);
    let content = stats.isSymbolicLink() ? `link ${fs.readlinkSync(path)}` : stats.isDirectory() ? "folder" : "special";
    if (stats.isFile()) {
      const stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
      const [knownStamp, digest = ""] = known[name] ?? [];
      // A container may read what this user cannot, and then only the times tell of a change.
      content = knownStamp === stamp ? digest : await digestOf(path, stats.size, signal).catch(() => stamp);
      if (knownStamp !== stamp) Object.assign(read, { files: read.files + 1, bytes: read.bytes + stats.size });
      if (stats.ctimeMs < Date.now() - SETTLED_MS) kept[name] = [stamp, content];
    }
    // Whether a run has made its folder there is no input.
    if (basename(path) !== ".testenv")
      digests.set(name, `${name === "" && stats.isDirectory() ? "" : stats.mode & 0o104} ${content}`);
    if (digests.size % 1000 === 0) await yieldToOthers(undefined, { signal });
  }
  signal.throwIfAborted();
  if (read.files > WORTH_REMEMBERING.files || read.bytes > WORTH_REMEMBERING.bytes) {
    try {
      fs.mkdirSync(dirname(memo), { recursive: true, mode: 0o700 });
      writeJson(memo, kept);
    } catch {
      // They are read again next time.
    }
  }
  return digests;
}

async function digestOf(path: string, size: number, signal: AbortSignal): Promise<string> {
  if (size <= READ_WHOLE_BYTES) return hash("sha256", fs.readFileSync(path), "base64url");
  const digest = createHash("sha256");
  for await (const chunk of fs.createReadStream(path, { highWaterMark: READ_WHOLE_BYTES, signal }))
    digest.update(chunk);
  return digest.digest("base64url");
}
