import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { cp, rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { crc32 } from "node:zlib";
import { readJsonFile } from "../../../host/files.js";
import { entriesOf } from "../../../host/paths.js";
import { type Owner, ownerState, thisOwner } from "../../../ownership/owner.js";

const DAY_MS = 86_400_000;
const BOUNDS = { bytes: 5 * 2 ** 30, ofOneRepo: 5 };
export const UNUSED_MS = 14 * DAY_MS;
const DESCRIPTION = "checkpoint.json";
const KEY = /^[0-9a-f]{32}$/;
/** Folders on their way in or out. Each has a file that names its owner beside it. */
const TEMP = ".tmp";
/** What makes later runs quicker or wiser, a file for each stack. */
const NOTES = [".digests", ".exclusions"];

/** Where a part of a checkpoint goes. */
export interface SavedPlace {
  name: string;
  /** For a named volume: its key in the model, the first name in it, and if it suits an overlay, its top folder. */
  volume?: { key: string; first?: string; overlay?: { uid?: number; gid?: number; mode?: number } };
  /** For a bind that had files before: the archive has only what changed. Paths are from its top. */
  changes?: { added: string[]; altered: string[]; removed: string[] };
}

export interface Description {
  key: string;
  repo: string;
  savedAt: string;
  /** Whether anything that ran before it was saved had a secret, which its data may therefore hold. */
  hadSecrets: boolean;
  ran: string[];
  skipped: string[];
  /** The servers whose data it holds. */
  databases: string[];
  /** By server's container, its program and its TCP ports when the one-shots had ended. */
  earlier: Record<string, { program: string; listening: number[] }>;
  places: SavedPlace[];
  /** By container name less the project's, the folder of its own layer in which Redis looks for its dump. */
  dumps: Record<string, string>;
  /** By service, a digest of what its image was built from. */
  builds: Record<string, string>;
  /** Its other files. */
  files: Record<string, { bytes: number; crc: number }>;
}

export type Checkpoint = Description & { path: string; bytes: number; usedMs: number };

export function checkpointsFolder(env: NodeJS.ProcessEnv): string {
  const cache = env.XDG_CACHE_HOME || join(homedir(), ".cache");
  return resolve(env.TESTENV_CHECKPOINTS || join(cache, "testenv", "checkpoints"));
}

/** The last used comes first. */
export function listCheckpoints(store: string): Checkpoint[] {
  return keysIn(store)
    .flatMap((key) => findCheckpoint(store, key) ?? [])
    .sort((a, b) => b.usedMs - a.usedMs);
}

export function findCheckpoint(store: string, key: string): Checkpoint | undefined {
  const path = join(store, key);
  const description = readIfWhole<Description>(join(path, DESCRIPTION));
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (description?.key !== key || !description.files || !stats) return undefined;
  const bytes = Object.values(description.files).reduce((sum, file) => sum + file.bytes, 0);
  return { ...description, path, bytes, usedMs: stats.mtimeMs };
}

/**
 * Gives the run a folder with the checkpoint's files, which no eviction can take away. Resolves to false when one is
 * missing or cut short.
 */
export async function borrow({ path, files }: Checkpoint, folder: string): Promise<boolean> {
  await rm(folder, { recursive: true, force: true });
  fs.mkdirSync(folder, { recursive: true });
  const isWhole = async ([name, saved]: [string, Description["files"][string]]): Promise<boolean> => {
    const [from, to] = [join(path, name), join(folder, name)];
    await fs.promises.link(from, to).catch(() => fs.promises.copyFile(from, to, fs.constants.COPYFILE_FICLONE));
    return (await fs.promises.stat(to)).size === saved.bytes;
  };
  const checks = await Promise.all(Object.entries(files).map((file) => isWhole(file).catch(() => false)));
  await fs.promises.utimes(path, new Date(), new Date()).catch(() => {});
  return checks.every(Boolean);
}

/** Throws unless a borrowed file is as it was saved. */
export async function verify({ files }: Checkpoint, path: string): Promise<void> {
  if ((await checksumOf(path)).crc !== files[basename(path)]?.crc) throw new Error("a file of it is damaged");
}

/** Each chunk is overwritten by the next: fresh memory would cost more than the reading does. */
export async function checksumOf(
  path: string,
  onChunk?: (chunk: Buffer) => void,
): Promise<Description["files"][string]> {
  const [file, buffer] = [await fs.promises.open(path), Buffer.allocUnsafe(1024 * 1024)];
  const sum = { bytes: 0, crc: 0 };
  try {
    for (;;) {
      const chunk = buffer.subarray(0, (await file.read(buffer)).bytesRead);
      if (chunk.length === 0) return sum;
      Object.assign(sum, { bytes: sum.bytes + chunk.length, crc: crc32(chunk, sum.crc) });
      onChunk?.(chunk);
    }
  } finally {
    await file.close();
  }
}

/** Moves the folder into the store, where it appears whole or not at all, in place of any with its key. */
export async function commit(store: string, folder: string, description: Description): Promise<void> {
  const bytes = Object.values(description.files).reduce((sum, file) => sum + file.bytes, 0);
  if (bytes > BOUNDS.bytes) throw new Error(`it is larger than the store, which holds ${BOUNDS.bytes / 2 ** 30} GiB`);
  writeJson(join(folder, DESCRIPTION), description);
  await withTemp(store, async (part) => {
    await rename(folder, part).catch(() => cp(folder, part, { recursive: true }));
    await discard(store, description.key);
    await rename(part, join(store, description.key)).catch((error: unknown) => {
      // Another run has just saved the same.
      if (!findCheckpoint(store, description.key)) throw error;
    });
  });
  await evict(store);
}

export function discard(store: string, key: string): Promise<void> {
  return withTemp(store, (gone) => rename(join(store, key), gone).catch(() => {}));
}

/** Removes all that testenv keeps in the folder, and nothing else: the user may have named any. */
export async function emptyStore(store: string): Promise<void> {
  if (!fs.existsSync(store)) return;
  for (const key of keysIn(store)) await discard(store, key);
  for (const name of NOTES) await rm(join(store, name), { recursive: true, force: true });
  await sweepTemp(store);
}

/** Made with the store, and never leaves this machine. */
export function saltOf(store: string): string {
  const path = join(store, ".salt");
  if (!fs.existsSync(path)) {
    fs.mkdirSync(store, { recursive: true, mode: 0o700 });
    const mine = `${path}.${randomBytes(6).toString("hex")}`;
    fs.writeFileSync(mine, randomBytes(32).toString("hex"), { mode: 0o600 });
    try {
      fs.linkSync(mine, path);
    } catch {
      if (!fs.existsSync(path)) fs.copyFileSync(mine, path);
    }
    fs.rmSync(mine);
  }
  return fs.readFileSync(path, "utf8");
}

/** Undefined for a file that is missing or cut short. */
export function readIfWhole<T>(path: string): T | undefined {
  try {
    return readJsonFile(path);
  } catch {
    return undefined;
  }
}

export function writeJson(path: string, value: unknown): void {
  const part = `${path}.${randomBytes(6).toString("hex")}`;
  fs.writeFileSync(part, JSON.stringify(value), { mode: 0o600 });
  fs.renameSync(part, path);
}

/** Removes what killed runs left on its way in or out. */
export async function sweepTemp(store: string): Promise<void> {
  for (const { name } of entriesOf(join(store, TEMP))) {
    const path = join(store, TEMP, name);
    const owner = readIfWhole<Owner>(join(path, "owner"));
    if (ageMs(path) > DAY_MS || (owner && ownerState(owner) === "gone"))
      await rm(path, { recursive: true, force: true });
  }
}

/** Lends a free path on the store's file system. What is left there is removed. */
async function withTemp(store: string, use: (path: string) => Promise<unknown>): Promise<void> {
  fs.mkdirSync(join(store, TEMP), { recursive: true, mode: 0o700 });
  const folder = fs.mkdtempSync(join(store, TEMP, "it-"));
  try {
    writeJson(join(folder, "owner"), thisOwner());
    await use(join(folder, "files"));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function evict(store: string): Promise<void> {
  const kept: Checkpoint[] = [];
  for (const checkpoint of listCheckpoints(store)) {
    const fits =
      kept.reduce((sum, { bytes }) => sum + bytes, checkpoint.bytes) <= BOUNDS.bytes &&
      kept.filter(({ repo }) => repo === checkpoint.repo).length < BOUNDS.ofOneRepo &&
      Date.now() - checkpoint.usedMs < UNUSED_MS;
    if (fits) kept.push(checkpoint);
    else await discard(store, checkpoint.key);
  }
  const notes = NOTES.flatMap((kind) => entriesOf(join(store, kind)).map(({ name }) => join(store, kind, name)));
  for (const path of notes) if (ageMs(path) > UNUSED_MS) await rm(path, { force: true });
}

function keysIn(store: string): string[] {
  const names = entriesOf(store).map(({ name }) => name);
  return names.filter((name) => KEY.test(name) && fs.existsSync(join(store, name, DESCRIPTION)));
}

function ageMs(path: string): number {
  return Date.now() - (fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
}
