import * as fs from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import picomatch from "picomatch";
import type { RunContext } from "../../context.js";
import { messageOf } from "../../errors.js";
import { openDisk } from "../../host/disk.js";
import { isExclusion } from "../../host/glob.js";
import { entriesOf, realPath } from "../../host/paths.js";
import { type FileType, REPORT_FOLDERS, TOOL_FOLDERS, typeOfFile } from "../../isolation/binds/file-types.js";
import { shortPath, within } from "../../isolation/paths.js";
import { select, stringsIn } from "../../manifest/walk.js";
import type { OwnedResources } from "../../ownership/record.js";
import { engineOf } from "../../platforms/docker/connection.js";
import { bindsOf, liveData } from "../../platforms/docker/inventory.js";
import {
  bindAt,
  CLOCK_SLACK_MS,
  type Copies,
  ownEntries,
  reachable,
  statsOf,
  trackedBefore,
  withCopies,
} from "./copies-note.js";

const NO_OUTPUT = /^(node_modules|vendor|\.?venv|__pycache__|\.git|\.testenv)$/;
/** The live stack could load these, or take them for its own. */
const NEVER_LENT: FileType[] = ["program", "setting", "database", "placeholder"];
const NAMED_AS_OUTPUT = /report|result|artifact|screenshot|(\b|_)(out(put)?|tests?)(\b|_)/i;
const MOST_NAMED = 5;

interface Written {
  /** Where it would be, had the container written to the user's folder. */
  source: string;
  copy: string;
  stats: fs.Stats;
}

/**
 * Puts what containers wrote to the copies where a script looks for it. Test reports stay, and replace older ones.
 * Other files replace nothing, and go with the run: the next one could not tell them from live data.
 */
export function bringBack(context: RunContext): Promise<void> {
  return withCopies(context, async (copies) => {
    const written = writtenFiles(copies);
    if (written.length === 0) return;
    const dispositionOf = await dispositions(context, copies);
    const withheld: string[] = [];
    const lent: OwnedResources["files"] = [];
    for (const [file, disposition] of written.map((it) => [it, dispositionOf(it)] as const)) {
      const shown = shortPath(file.source, context.place.workdir);
      if (disposition === "withheld" && !copies.withheld?.includes(shown)) withheld.push(shown);
      if (disposition !== "report" && disposition !== "lent") continue;
      try {
        if (disposition === "lent") lent.push(...missingPaths(dirname(file.source)).map((path) => ({ path })));
        fs.mkdirSync(dirname(file.source), { recursive: true });
        // An earlier `docker compose run` may have left one that is root's.
        fs.rmSync(file.source, { force: true });
        fs.copyFileSync(file.copy, file.source);
        const { ctimeMs, mtimeMs } = fs.lstatSync(file.source);
        if (disposition === "lent") lent.push({ path: file.source, mtimeMs });
        copies.carried[file.source] = { source: ctimeMs, copy: file.stats.ctimeMs };
      } catch (error) {
        context.journal.warn(`cannot bring ${shown} back from the run's copy: ${messageOf(error)}`);
      }
    }
    if (lent.length > 0) context.ledger.update(({ files }) => files.push(...lent));
    if (withheld.length === 0) return;
    copies.withheld = [...(copies.withheld ?? []), ...withheld];
    const named = withheld.slice(0, MOST_NAMED).join(", ") + (withheld.length > MOST_NAMED ? " and more" : "");
    context.journal.warn(
      `what a container wrote to ${named} stays in the run's copy, since the live stack may use those paths. \`docker compose cp\` gets it out`,
    );
  });
}

function writtenFiles(copies: Copies): Written[] {
  const apart = new Set(copies.binds.map(({ path }) => path));
  const isPassedOver = (path: string): boolean => apart.has(path) || NO_OUTPUT.test(basename(path));
  const written: Written[] = [];
  for (const bind of copies.binds) {
    for (const [copy, stats] of ownEntries(copies, bind, isPassedOver)) {
      if (!stats.isFile() || stats.mtimeMs < copies.made - CLOCK_SLACK_MS) continue;
      const source = bind.source + copy.slice(bind.path.length);
      const original = statsOf(source);
      const isAsCopied = original?.size === stats.size && Math.abs(original.mtimeMs - stats.mtimeMs) < 1;
      const isStandIn = copy === bind.path && stats.size === 0;
      if (!isAsCopied && !isStandIn && stats.ctimeMs !== copies.carried[source]?.copy)
        written.push({ source, copy: reachable(copies, copy), stats });
    }
  }
  return written;
}

/** `private` is the stack's own business, and `withheld` is worth a warning. */
type Disposition = "report" | "lent" | "withheld" | "private";

async function dispositions(context: RunContext, copies: Copies): Promise<(file: Written) => Disposition> {
  const { place, loaded, ledger } = context;
  const mounted = (await (await engineOf(context)).containers.list()).flatMap(bindsOf);
  const data = liveData(context);
  const disk = openDisk();
  const tracked = new Set(trackedBefore(context));
  const ofCode = new Set([
    copies.root,
    ...[...tracked].filter((file) => typeOf(file, "") !== "placeholder").map(dirname),
  ]);
  const lent = new Set(ledger.record.files.map(({ path }) => path));
  const globs = select(loaded.manifest, "phases.test.actions.*.artifacts")
    .flatMap(({ value }) => stringsIn([value]))
    .filter(({ value }) => !isExclusion(value))
    .flatMap(({ value }) => [value, join(value, "**")]);
  const isArtifact = picomatch(globs, { dot: true });
  // A folder with anything else in it, as uploads/ has with a .gitkeep, may be where the live stack keeps data.
  const isForOutput = (folder: string): boolean =>
    ofCode.has(folder) ||
    entriesOf(folder).every(({ name }) => lent.has(join(folder, name)) || typeOf(name, "") === "report");

  return ({ source, copy }) => {
    const [bind, original] = [bindAt(copies, source), statsOf(source)];
    const type = typeOf(source, disk.header(copy));
    const top = within(source, copies.root) ? copies.root : dirname(bind?.source ?? source);
    const folders = relative(top, dirname(source)).split("/");
    if (type === "database" || data.some(({ real }) => within(source, real))) return "private";
    if (tracked.has(source)) return "withheld";
    if (realPath(dirname(source)) !== dirname(source) || (original && !original.isFile())) return "private";
    const isInReports = folders.some((name) => REPORT_FOLDERS.test(name)) && !ofCode.has(dirname(source));
    if (type === "report" || isInReports) return "report";

    const isNamed = isArtifact(relative(place.workdir, source));
    const isStacks = NEVER_LENT.includes(type) || folders.some((name) => TOOL_FOLDERS.test(name));
    const isShared = mounted.some(({ real }) => within(source, real));
    const isWanted = isNamed || (!isStacks && NAMED_AS_OUTPUT.test(relative(top, source)));
    if (original && !lent.has(source)) return isWanted ? "withheld" : "private";
    if (lent.has(source)) return "lent";
    const folder = dirname(missingPaths(source)[0] ?? source);
    if (isNamed && !(isShared && NEVER_LENT.includes(type))) return "lent";
    if (isWanted) return isForOutput(folder) && !isStacks ? "lent" : "withheld";
    return !isShared && (bind?.mode === "copy" || bind?.wasMissing) && isForOutput(folder) ? "lent" : "private";
  };
}

function typeOf(path: string, header: string): FileType {
  return typeOfFile(basename(path), () => header);
}

/** The path and the folders above it that are not there yet, outermost first. */
function missingPaths(path: string): string[] {
  return statsOf(path) ? [] : [...missingPaths(dirname(path)), path];
}
