import { closeSync, existsSync, openSync, readdirSync, readSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { extname, join, relative, sep } from "node:path";
import type { KeptFile } from "../../report/html/parts.js";
import { htmlReport } from "../../report/html.js";
import type { Decision } from "../../result/decision.js";
import type { RunResult } from "../../result/schema.js";
import { isFailure } from "../../result/status.js";

export interface Reported {
  result: RunResult;
  decision?: Decision;
  /** The run's folder, from which its evidence and logs are taken. */
  folder: string;
}

export const PAGE_FILE = "report.html";

const MAX_TEXT_BYTES = 64 * 1024;
const MAX_PICTURE_BYTES = 2 * 1024 * 1024;
const MAX_TOTAL_BYTES = 16 * 1024 * 1024;
const PICTURES = new Set([".png", ".jpg", ".jpeg", ".gif", ".webp"]);

/** Writes `report.html` into the run's folder, and returns its path. */
export function writePage(reported: Reported): string {
  const file = join(reported.folder, PAGE_FILE);
  writeFileSync(file, renderPage(reported));
  return file;
}

export function renderPage({ result, decision, folder }: Reported): string {
  const root = realpathSync(folder);
  const files = new Map<string, KeptFile>();
  let room = MAX_TOTAL_BYTES;
  for (const path of pathsByUse(result, root)) {
    const file = room > 0 ? readKept(root, path) : { omitted: true as const };
    room -= "text" in file ? file.text.length : "picture" in file ? file.picture.length : 0;
    files.set(path, file);
  }
  return htmlReport(result, { decision, files });
}

/** What explains a failure comes first, in case there is not room for everything. */
function pathsByUse({ actions }: RunResult, root: string): Set<string> {
  const filesOf = (failed: boolean): string[] =>
    actions
      .filter(({ status }) => isFailure(status) === failed)
      .flatMap((action) => [
        ...[action, ...(action.attempts ?? []), ...(action.tests ?? [])].flatMap((each) => each.evidenceRef ?? []),
        ...(action.artifacts ?? []),
      ]);
  const list = (folder: string): string[] => {
    const path = join(root, folder);
    return existsSync(path) && statSync(path).isDirectory() ? readdirSync(path).map((name) => `${folder}/${name}`) : [];
  };
  const retries = list("attempts").flatMap(list);
  const logs = ["logs", ...retries.map((retry) => `${retry}/logs`)].flatMap(list);
  return new Set([...filesOf(true), ...logs, ...filesOf(false)]);
}

function readKept(root: string, path: string): KeptFile {
  try {
    const file = realpathSync(join(root, path));
    const stats = statSync(file);
    // The result may be someone else's: it must not get to publish a hidden file, or one from outside its folder.
    if (
      relative(root, file)
        .split(sep)
        .some((part) => part.startsWith(".")) ||
      !stats.isFile()
    )
      return { omitted: true };
    const extension = extname(file).toLowerCase();
    if (PICTURES.has(extension) && stats.size <= MAX_PICTURE_BYTES) {
      const type = extension === ".jpg" ? "jpeg" : extension.slice(1);
      return { picture: `data:image/${type};base64,${lastBytes(file, stats.size, stats.size).toString("base64")}` };
    }
    const bytes = lastBytes(file, stats.size, MAX_TEXT_BYTES);
    return bytes.includes(0) ? { omitted: true } : { text: bytes.toString(), cut: bytes.length < stats.size };
  } catch {
    return { omitted: true };
  }
}

function lastBytes(file: string, size: number, limit: number): Buffer {
  const bytes = Buffer.alloc(Math.min(size, limit));
  const descriptor = openSync(file, "r");
  try {
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, size - bytes.length));
  } finally {
    closeSync(descriptor);
  }
}
