import { hash } from "node:crypto";
import { existsSync, lstatSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { readSmallFile } from "../host/files.js";

/*
 * A run that writes a file among the user's holds a folder beside it. That folder keeps other runs off the path, and
 * has the user's own file meanwhile, where a wiped temp folder cannot take it.
 */

interface Note {
  scratch: string;
  /** Of what the run wrote. */
  digest?: string;
}

const LARGEST_BYTES = 64 * 1024 * 1024;

/** Reserves the path for the run. Returns the scratch folder of another run that has it. */
export function reserve(path: string, scratch: string): string | undefined {
  const holder = noteOn(path)?.scratch;
  if (holder === scratch) return undefined;
  if (holder !== undefined && existsSync(holder)) return holder;
  if (holder !== undefined) putBack(path, holder);
  const draft = `${asideOf(path)}.${basename(scratch)}`;
  try {
    mkdirSync(draft, { recursive: true });
    writeFileSync(join(draft, ".gitignore"), "*\n");
    writeFileSync(join(draft, "note.json"), JSON.stringify({ scratch } satisfies Note));
    renameSync(draft, asideOf(path));
    return undefined;
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    const winner = noteOn(path)?.scratch;
    if (winner === undefined) throw error;
    return winner;
  }
}

/** Writes a reserved path. A link is moved aside like a file, so its target is never written. */
export function replace(path: string, scratch: string, text: string): void {
  const aside = asideOf(path);
  if (lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${path} is a folder`);
  // All that needs room on the disk comes before the user's file is moved. The text can hold a server's headers.
  writeFileSync(join(aside, "new"), text, { mode: 0o600 });
  writeFileSync(join(aside, "note.new"), JSON.stringify({ scratch, digest: hash("sha256", text) } satisfies Note));
  renameSync(join(aside, "note.new"), join(aside, "note.json"));
  if (isThere(path)) renameSync(path, join(aside, "original"));
  renameSync(join(aside, "new"), path);
}

/** Undoes `replace`. A file that was changed since stays, and the one that it replaced goes beside it: to the path returned. */
export function putBack(path: string, scratch: string): string | undefined {
  const note = noteOn(path);
  if (note?.scratch !== scratch) return undefined;
  const original = join(asideOf(path), "original");
  const now = readSmallFile(path, LARGEST_BYTES);
  const isOurs = now !== undefined && hash("sha256", now) === note.digest;
  let place: string | undefined;
  if (isThere(original)) {
    place = path;
    for (let count = 1; isThere(place) && !(place === path && isOurs); count++)
      place = `${path}.before-testenv${count === 1 ? "" : `-${count}`}`;
    renameSync(original, place);
  } else if (isOurs) rmSync(path, { force: true });
  rmSync(asideOf(path), { recursive: true, force: true });
  return place === path ? undefined : place;
}

/** The folder that is held beside the path. */
export function asideOf(path: string): string {
  return join(dirname(path), `.${basename(path)}.testenv`);
}

function noteOn(path: string): Note | undefined {
  try {
    return JSON.parse(readFileSync(join(asideOf(path), "note.json"), "utf8"));
  } catch {
    return undefined;
  }
}

function isThere(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}
