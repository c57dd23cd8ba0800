import { readFileSync, statSync } from "node:fs";
import { messageOf } from "../errors.js";
import { LIMITS } from "./loader/tree.js";

/** Its message says why a file cannot be read, without naming it. */
export class FileError extends Error {
  constructor(
    readonly code: "missing" | "unreadable" | "limit",
    message: string,
  ) {
    super(message);
  }
}

export function readText(file: string): string {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) throw new FileError("missing", "there is no such file");
    if (!stats.isFile()) throw new FileError("unreadable", "it is not a regular file");
    if (stats.size > LIMITS.bytes)
      throw new FileError("limit", `it is over the limit of ${LIMITS.bytes / 2 ** 20} MiB`);
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    if (error instanceof FileError) throw error;
    const why = error instanceof TypeError ? "it is not UTF-8 text; save it as UTF-8" : messageOf(error);
    throw new FileError("unreadable", why);
  }
}
