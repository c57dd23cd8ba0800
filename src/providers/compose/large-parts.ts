import { basename, join } from "node:path";
import { entriesOf } from "../../host/paths.js";
import { TOOL_FOLDERS } from "../../isolation/binds/file-types.js";
import { chosenMode } from "../../isolation/binds/mode.js";
import { within } from "../../isolation/paths.js";
import type { Facts } from "../../isolation/rule.js";
import { statsOf } from "./copies-note.js";

/* Costs are counted in small files. */
const BYTES_PER_FILE = 100_000;
/** About what an overlay costs. Less than this is copied whole. */
const WORTH_AN_OVERLAY = 2000;
/** So much is copied beside an overlay: a copy does not follow what happens to its source. */
const COPIED_ANYWAY = 300;
const LARGE_FILE = 10;

export interface BindScope {
  facts: Omit<Facts, "ports">;
  /** What the copy leaves out, and the folders that hold any of that or another mount. */
  leftOut: Set<string>;
  above: Set<string>;
  /** The sources of the stack's binds. */
  mounted: Set<string>;
  /** Other file systems, into which an overlay does not see. */
  mountPoints: Set<string>;
}

export interface LargeParts {
  /** Files and folders to show through an overlay. None, when copying them costs less. */
  paths: string[];
  /** Who can write to a large part that is copied for that reason. */
  writer?: string;
}

/** What of a bind is too large to copy. */
export function largeParts(top: string, scope: BindScope): LargeParts {
  const { facts, leftOut, above, mounted, mountPoints } = scope;
  if (costOf([top], WORTH_AN_OVERLAY, leftOut) <= WORTH_AN_OVERLAY) return { paths: [] };
  const written = facts.others.paths.filter(({ writable }) => writable);
  const paths: string[] = [];
  let writer: string | undefined;
  let allowance = COPIED_ANYWAY;

  const visit = (path: string, isFolder: boolean, inTakenWhole: boolean): void => {
    if (leftOut.has(path) || (path !== top && mountPoints.has(path))) return;
    const cost = costOf([path], isFolder ? Math.max(allowance, LARGE_FILE) : 0, leftOut);
    if (cost <= Math.max(allowance, LARGE_FILE)) {
      allowance -= cost;
      return;
    }
    // An overlay shows whatever appears below it. That is harmless only where a copy takes whatever is there.
    const isTakenWhole =
      inTakenWhole ||
      chosenMode(path, facts) === "copy" ||
      (TOOL_FOLDERS.test(basename(path)) && path !== facts.repo.root && facts.repo.status(path) !== "tracked");
    const other = isTakenWhole ? undefined : written.find(({ real }) => within(path, real) || within(real, path));
    if (isFolder) writer ??= other?.user;
    const entries = isFolder ? entriesOf(path) : [];
    // A container holds on to the folder that it mounts, so that one should outlive its source being made anew.
    const isKept = mounted.has(path) && entries.length <= COPIED_ANYWAY;
    const isOpened = isFolder && (above.has(path) || isKept || other !== undefined);
    if (!isOpened && !mountPoints.has(path)) paths.push(path);
    else for (const entry of entries) visit(join(path, entry.name), entry.isDirectory(), isTakenWhole);
  };
  visit(top, statsOf(top)?.isDirectory() === true, false);
  const isWorthIt = costOf(paths, WORTH_AN_OVERLAY, leftOut) > WORTH_AN_OVERLAY - COPIED_ANYWAY;
  return { paths: isWorthIt ? paths : [], writer };
}

/** What copying would cost. The counting stops once it is past `limit`. */
function costOf(tops: string[], limit: number, leftOut: Set<string>): number {
  const found = [...tops];
  let sizes = 0;
  for (const path of found) {
    const stats = statsOf(path);
    if (stats?.isFile()) sizes += Math.floor(stats.size / BYTES_PER_FILE);
    for (const { name } of stats?.isDirectory() ? entriesOf(path) : []) {
      if (!leftOut.has(`${path}/${name}`)) found.push(`${path}/${name}`);
    }
    if (found.length + sizes > limit) break;
  }
  return found.length + sizes;
}
