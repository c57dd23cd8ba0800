import { hash } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { RunContext } from "../context.js";
import { StaleStackError } from "../errors.js";
import { realPath } from "../host/paths.js";
import { rootsOf, type SourceFile, sourceFiles } from "../host/source-files.js";
import { typeOfFile } from "../isolation/binds/file-types.js";
import { shortPath, within } from "../isolation/paths.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { providersOf, settingsOf } from "../providers/declarations.js";
import type { BuiltIn, Sources } from "../providers/provider.js";
import { firstFew } from "../result/excerpt.js";
import { launchedManifest, type Session } from "./session.js";

/** The files that a kept stack runs, as they were when it last took them up. */
interface Snapshot extends Sources {
  roots: string[];
  /** `content` is a hash, for a file that is built in: putting it back as it was undoes the change. */
  files: Record<string, { stamp: string; isCertain: boolean; content?: string }>;
  /** When the last test phase began and ended. */
  tested?: [fromMs: number, toMs: number];
}

const LARGEST_HASHED = 4 * 1024 * 1024;
/** File times come from a coarser clock than ours. */
const CLOCK_SLACK_MS = 20;

/** For a stack that is about to be kept. */
export async function noteSources(session: Session): Promise<void> {
  const { context, facts, stack, startedAt, launchedAtMs } = session;
  if (stack === undefined || launchedAtMs === undefined) return;
  const { src, workdir, scratch } = context.place;
  const isCheckout = within(workdir, scratch);
  const repo = realPath(isCheckout ? src : workdir);
  const known = isCheckout ? undefined : await facts.plan?.sources?.(stack.layout);
  const sources = known ?? { mounted: [], builtIn: [{ into: "the stack", path: repo }] };
  const paths = new Set([
    repo,
    ...(known?.settingFiles ?? []),
    ...[...sources.mounted, ...sources.builtIn].map(({ path }) => path),
  ]);
  const roots = rootsOf([...paths].filter((path) => !within(path, scratch)));
  const files = await scan(roots);
  const isCompiled = ({ path, stats: { ctimeMs } }: SourceFile): boolean =>
    ctimeMs > startedAt.getTime() && ctimeMs < launchedAtMs && isProgram(path);
  // Nothing tells which files a step read.
  if (files.some(isCompiled)) sources.builtIn.push({ into: "what the manifest's steps built", path: repo });

  const holderOf = await builtInFinder(sources.builtIn);
  const entries = files.map((file) => {
    const { path, stats, isCertain } = file;
    // The launch may have read it before this edit.
    if (isCertain && stats.ctimeMs > launchedAtMs && isProgram(path)) return [path, { stamp: "", isCertain }];
    return [path, { stamp: stampOf(file), isCertain, content: holderOf(path) && contentOf(file) }];
  });
  save(context, { ...sources, roots, files: Object.fromEntries(entries) });
}

interface Scan {
  snapshot: Snapshot;
  now: SourceFile[];
}

/** Needs no stack, and so can run while one is being attached. */
export async function scanSources(context: RunContext): Promise<Scan | undefined> {
  const snapshot = load(context);
  return snapshot && { snapshot, now: await scan(snapshot.roots) };
}

/** Gives a kept stack the files as they are now. True when services were restarted. Throws when that is not enough. */
export async function bringUpToDate(session: Session, scanned: Scan | undefined): Promise<boolean> {
  const { context, stack } = session;
  if (stack === undefined || scanned === undefined) return false;
  const { snapshot, now } = scanned;
  if (!isDeepStrictEqual(launchOf(context.loaded), launchOf(launchedManifest(context.ledger, session.options))))
    throw new StaleStackError("the manifest launches it differently now");
  const changed = changesSince(snapshot, now);
  const shown = (paths: string[]): string =>
    firstFew(
      paths.map((path) => shortPath(path, context.place.workdir)),
      3,
    );

  const holderOf = await builtInFinder(changed.length > 0 ? snapshot.builtIn : []);
  const builtIn = changed.filter((path) => holderOf(path));
  if (builtIn[0] !== undefined)
    throw new StaleStackError(`${shown(builtIn)} changed, which is part of ${holderOf(builtIn[0])}`);
  if (snapshot.settings && !changed.every(isProgram)) await requireSameSettings(session, snapshot.settings);

  await stack.refresh();
  const readers = snapshot.mounted.filter(({ path }) => changed.some((file) => within(file, path)));
  const services = [...new Set(readers.map(({ service }) => service))];
  if (services.length > 0) {
    if (!stack.restart) throw new StaleStackError(`${shown(changed)} changed`);
    context.journal.emit("note", `restarting ${services.join(", ")}, since ${shown(changed)} changed`);
    await stack.restart(services);
  }
  const entries = now.map((file) => [
    file.path,
    { ...snapshot.files[file.path], stamp: stampOf(file), isCertain: file.isCertain },
  ]);
  save(context, { ...snapshot, files: Object.fromEntries(entries), tested: undefined });
  return services.length > 0;
}

/** What the tests wrote meanwhile, such as a report, is no change to the stack. */
export function noteTestsEnded(context: RunContext, fromMs: number): void {
  const snapshot = load(context);
  if (snapshot) save(context, { ...snapshot, tested: [fromMs - CLOCK_SLACK_MS, Date.now()] });
}

function changesSince({ files, tested: [fromMs, toMs] = [0, 0] }: Snapshot, now: SourceFile[]): string[] {
  const edited = now.filter((file) => {
    const known = files[file.path];
    if (known?.stamp === stampOf(file) || (known?.content && known.content === contentOf(file))) return false;
    return file.isCertain || file.stats.ctimeMs < fromMs || file.stats.ctimeMs > toMs;
  });
  const present = new Set(now.map(({ path }) => path));
  const gone = Object.keys(files).filter((path) => !present.has(path) && files[path]?.isCertain);
  return [...edited.map(({ path }) => path), ...gone];
}

async function requireSameSettings(session: Session, before: Record<string, string>): Promise<void> {
  const { context, stack } = session;
  const now = (stack && (await (await session.provider())?.settings?.(context, stack.layout))) ?? {};
  const differing = Object.keys({ ...before, ...now }).filter((part) => before[part] !== now[part]);
  if (differing.length > 0) throw new StaleStackError(`the settings of ${firstFew(differing, 3)} changed`);
}

/** Gives what a file is built into, if anything. */
async function builtInFinder(all: BuiltIn[]): Promise<(file: string) => string | undefined> {
  if (all.length === 0) return () => undefined;
  const { default: picomatch } = await import("picomatch");
  const finders = all.map(({ into, path, ignore = [] }) => {
    const rules = ignore.map((line) => {
      const glob = line.replace(/^!/, "");
      return { takesIn: glob !== line, matches: picomatch([glob, `${glob}/**`], { dot: true, nonegate: true }) };
    });
    const holds = (file: string): boolean =>
      within(file, path) && (rules.findLast(({ matches }) => matches(relative(path, file)))?.takesIn ?? true);
    return { into, holds };
  });
  return (file) => finders.find(({ holds }) => holds(file))?.into;
}

function launchOf(loaded: LoadedManifest): unknown {
  const { setup, launch } = loaded.manifest.phases;
  return [setup?.steps, launch?.steps, providersOf(loaded).map((provider) => settingsOf(provider, loaded))];
}

async function scan(roots: string[]): Promise<SourceFile[]> {
  const found = (await Promise.all(roots.map(sourceFiles))).flat();
  return [...new Map(found.map((file) => [file.path, file])).values()];
}

function isProgram(path: string): boolean {
  return typeOfFile(basename(path), () => "") === "program";
}

function stampOf({ stats }: SourceFile): string {
  return `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}

function contentOf({ path, stats }: SourceFile): string | undefined {
  try {
    return stats.isFile() && stats.size <= LARGEST_HASHED ? hash("sha1", readFileSync(path)) : undefined;
  } catch {
    return undefined;
  }
}

function load({ place }: RunContext): Snapshot | undefined {
  const path = join(place.scratch, "sources.json");
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
}

/** Two `test` commands may run at once. */
function save({ place }: RunContext, snapshot: Snapshot): void {
  const path = join(place.scratch, "sources.json");
  writeFileSync(`${path}.${process.pid}`, JSON.stringify(snapshot));
  renameSync(`${path}.${process.pid}`, path);
}
