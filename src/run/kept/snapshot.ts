import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { RunInfo } from "../../context.js";
import { compareFiles, type FileChange, type FileStates, type Period } from "../../host/file-changes.js";
import { replaceFile } from "../../host/files.js";
import { realPath } from "../../host/paths.js";
import { allSourceFiles, rootsOf } from "../../host/source-files.js";
import { within } from "../../isolation/paths.js";
import type { LoadedManifest } from "../../manifest/loaded.js";
import { stringsIn } from "../../manifest/walk.js";
import type { RunPaths } from "../../ownership/record.js";
import type { BuiltIn, Sources, WatchRule } from "../../providers/provider.js";

/** What a kept stack runs: its files and settings, as they were when it last took them up. */
export interface Snapshot {
  sources: Sources;
  /** What the manifest's steps read, as far as can be told. */
  stepInputs: StepInput[];
  launch: unknown;
  files: FileStates;
  /** An update that was begun, and has not ended in a ready stack. */
  unfinished?: Update;
}

export interface StepInput extends BuiltIn {
  /** The application's code is not part of it. */
  sparesCode?: boolean;
}

/** What has to be done to a kept stack. The lists are of services. */
export interface Update {
  /** Why nothing less than a new launch will do. */
  relaunch?: string;
  rebuild: string[];
  reconfigure: string[];
  restart: string[];
  /** The files to copy into a service by one of its rules. */
  sync: { rule: WatchRule; paths: string[] }[];
}

interface Notes {
  snapshot: Snapshot;
  /** Of the last `test`. */
  period: Period;
  /** What was done since the data was saved for a reset. */
  "since-save": Update;
}

export const NO_UPDATE: Update = { rebuild: [], reconfigure: [], restart: [], sync: [] };

export function readNote<Name extends keyof Notes>({ scratch }: RunPaths, name: Name): Notes[Name] | undefined {
  const path = join(scratch, `kept-${name}.json`);
  return existsSync(path) ? (JSON.parse(readFileSync(path, "utf8")) ?? undefined) : undefined;
}

/** In one step, since two commands may run at once. */
export function writeNote<Name extends keyof Notes>({ scratch }: RunPaths, name: Name, note?: Notes[Name]): void {
  replaceFile(join(scratch, `kept-${name}.json`), JSON.stringify(note ?? null));
}

export interface Scan {
  snapshot: Snapshot;
  changes: FileChange[];
  states: FileStates;
}

/** Compares the files with the snapshot. It needs no stack, and so can run while one is being attached. */
export async function scanSources({ place }: Pick<RunInfo, "place">): Promise<Scan | undefined> {
  const snapshot = readNote(place, "snapshot");
  if (snapshot === undefined) return undefined;
  const now = await allSourceFiles(sourceRoots(place, snapshot.sources));
  return { snapshot, ...compareFiles(snapshot.files, now, readNote(place, "period")) };
}

/** The user's files, also when setup's steps make a checkout of their own. */
export function repoOf({ src, workdir, scratch }: RunPaths): string {
  return realPath(within(workdir, scratch) ? src : workdir);
}

export function sourceRoots(place: RunPaths, sources: Sources | undefined): string[] {
  const { mounted = [], builtIn = [], watched = [], settingFiles = [] } = sources ?? {};
  const paths = [...mounted, ...builtIn, ...watched].map(({ path }) => path);
  const all = new Set([repoOf(place), realPath(place.manifest), ...settingFiles, ...paths]);
  return rootsOf([...all].filter((path) => !within(path, place.scratch)));
}

/** The parts of a manifest that make the stack, as JSON gives them back. */
export function launchOf(loaded: LoadedManifest): unknown {
  const { launch: { mayFail, reset, checkpoint, ...launch } = {}, connection } = loaded.manifest.phases;
  return JSON.parse(JSON.stringify([stepsOf(loaded), launch, connection?.emit]));
}

export function stepsOf({ manifest: { phases } }: LoadedManifest): unknown[] {
  return [phases.setup, phases.launch, phases.connection].flatMap((phase) => phase?.steps ?? []);
}

/** The paths that the words of the steps would be, were they files. */
export function pathsInSteps(loaded: LoadedManifest, repo: string): Set<string> {
  const words = stringsIn(stepsOf(loaded)).flatMap(({ value }) => value.split(/[\s;&|<>"'=]+/));
  return new Set(words.map((word) => resolve(repo, word.replace(/^\{(src|workdir)\}/, "."))));
}
