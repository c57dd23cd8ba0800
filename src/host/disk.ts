import { closeSync, constants, openSync, readdirSync, readSync, statSync } from "node:fs";
import type { Disk } from "../isolation/binds/contents.js";

const HEADER_BYTES = 128;

/** The host's files, read as they are asked for. A folder is listed once, so that asking again gives the same answer. */
export function openDisk(): Disk {
  const listed = new Map<string, ReturnType<Disk["entries"]>>();
  return {
    entries(folder) {
      if (!listed.has(folder)) listed.set(folder, list(folder));
      return listed.get(folder);
    },
    header,
    owner(path) {
      try {
        return statSync(path).uid;
      } catch {
        return undefined;
      }
    },
  };
}

function list(folder: string): ReturnType<Disk["entries"]> {
  try {
    return readdirSync(folder, { withFileTypes: true }).map((entry) => ({
      name: entry.name,
      kind: entry.isDirectory() ? "folder" : entry.isFile() ? "file" : "other",
    }));
  } catch (error) {
    // The live stack may have removed it meanwhile.
    return (error as NodeJS.ErrnoException).code === "ENOENT" ? [] : undefined;
  }
}

function header(file: string): string {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
    const bytes = Buffer.alloc(HEADER_BYTES);
    return bytes.toString("latin1", 0, readSync(descriptor, bytes));
  } catch {
    // Closed to this user, which is not the same as empty.
    return "?";
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
