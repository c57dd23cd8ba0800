import { closeSync, mkdirSync, openSync, readSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { messageOf, UsageError } from "../errors.js";
import { realPath } from "../host/paths.js";

const HEAD_BYTES = 4096;

/** How each kind of file that testenv writes begins. It replaces no other. */
const BEGINNINGS = {
  "a result": [/^\{\s*"resultVersion": ?"testenv\//],
  "a list of events": [/^\{.*"type":"(run\.start|warning)"/],
  "a report": [
    /^<!doctype html>.*<title>[^<]*: (testenv |test history)/s,
    /^<\?xml .*\n<testsuites( name=.* skipped="\d+" time="[\d.]+")>\n {2}<testsuite\1 timestamp=/,
    /^\n?## (\S+ testenv |History of this branch)/,
    /^.*: [\d,]+ runs?, the last .*\n\d+ failing, /,
  ],
};

export interface OutputFile {
  flag: string;
  path: string;
  holds: keyof typeof BEGINNINGS;
}

/** Makes the file's folder. Refuses a file that is one of `others`, or holds anything that testenv did not write. */
export function prepareOutput({ flag, path, holds }: OutputFile, others: string[] = []): void {
  writable(flag, () => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) throw new Error(`${path} is a folder`);
    // /dev/stdout is a regular file when the shell redirects it to one.
    if (stats?.isFile() === false || /^\/dev\/(std|fd\/)/.test(resolve(path))) return;
    if (others.some((other) => realPath(resolve(other)) === realPath(resolve(path))))
      throw new Error(`this command also uses ${path}, which would be lost: choose another file`);
    const head = stats ? headOf(path) : "";
    if (head !== "" && !BEGINNINGS[holds].some((beginning) => beginning.test(head)))
      throw new Error(`${path} is not ${holds} of testenv's, and would be lost: choose another file, or remove it`);
    mkdirSync(dirname(path), { recursive: true });
  });
}

/** In place, not by a rename: the file may be a link, a pipe or /dev/stdout. */
export function saveOutput(file: OutputFile, text: string, inputs?: string[]): void {
  prepareOutput(file, inputs);
  writable(file.flag, () => writeFileSync(file.path, text));
}

export function saveReport(path: string, text: string, inputs: string[]): void {
  saveOutput({ flag: "--output", path, holds: "a report" }, text, inputs);
}

export function writable<T>(flag: string, open: () => T): T {
  try {
    return open();
  } catch (error) {
    throw new UsageError(`cannot write the file of ${flag}: ${messageOf(error)}`);
  }
}

function headOf(path: string): string {
  const [descriptor, bytes] = [openSync(path, "r"), Buffer.alloc(HEAD_BYTES)];
  try {
    return bytes.toString("utf8", 0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}
