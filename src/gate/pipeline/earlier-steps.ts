import { lstatSync, statSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { actionShownAs } from "../../actions/shown-name.js";
import { openDisk } from "../../host/disk.js";
import { readSmallFile } from "../../host/files.js";
import { entriesOf, kindOf, realPath } from "../../host/paths.js";
import { findProcess } from "../../host/process-table.js";
import { listServers } from "../../host/servers.js";
import { typeOfFile } from "../../isolation/binds/file-types.js";
import { within } from "../../isolation/paths.js";
import type { LoadedManifest } from "../../manifest/loaded.js";
import { legible } from "../../manifest/placeholder.js";
import type { ActionResult } from "../../result/schema.js";
import { TEST_FILE } from "../decision/diff.js";
import type { BaseSupplies } from "./base-supplies.js";

export interface BaseCheckout {
  /** The user's working tree, and the base's checkout. */
  root: string;
  checkout: string;
  loaded: LoadedManifest;
  env: NodeJS.ProcessEnv;
  supplies: BaseSupplies;
}

const LARGEST_BYTES = 1024 * 1024;

/** Something that an earlier step of the job built or started from the change, and that would break the base too. */
export async function madeFromChange(result: ActionResult, setting: BaseCheckout): Promise<string | undefined> {
  const { root, supplies } = setting;
  const sources = supplies.changed.filter((path) => !TEST_FILE.test(path)).map((path) => join(root, path));
  if (sources.length === 0) return undefined;
  const program = namedPaths(result, setting).find((path) => isBuiltFrom(sources, path, setting));
  if (program) return `the program ${program} was written after this change was checked out, and may be built from it`;
  const own = new Set<number>();
  for (let pid = process.pid; pid > 0; pid = findProcess(pid)?.parent ?? 0) own.add(pid);
  const server = (await listServers()).find(({ pid, cwd }) => !own.has(pid) && within(cwd, root));
  return server && `process ${server.pid} is a server that runs in your working tree, and may be running this change`;
}

/** A program of the script that `npm link` or the like has pointed at the working tree. */
export function linkedProgram(script: string, { env, root }: BaseCheckout): string | undefined {
  // Folders inside the working tree have been redirected to the checkout.
  const path = env.PATH?.split(delimiter).filter((folder) => !within(realPath(folder), root));
  const link = programsNamed(wordsIn(script), path?.join(delimiter)).find((file) => within(realPath(file), root));
  return link && basename(link);
}

function wordsIn(text: string): Set<string> {
  return new Set(text.match(/\w[\w.-]*/g));
}

/** For each of the words that names a program, the one that a shell would find. */
function programsNamed(words: Set<string>, path = ""): string[] {
  const folders = path.split(delimiter).filter((folder) => folder.startsWith("/"));
  const found = folders.flatMap((folder) =>
    entriesOf(folder).flatMap(({ name }) => (words.has(name) ? [[name, join(folder, name)] as const] : [])),
  );
  return [...new Map(found.toReversed()).values()];
}

/** The files that the action, its failures, the files of its failed cases or the environment name, also on the PATH. */
function namedPaths(result: ActionResult, { loaded, env, checkout }: BaseCheckout): string[] {
  const action = actionShownAs(loaded.manifest, result.name);
  const failed = (result.tests ?? []).filter(({ failure }) => failure);
  const files = new Set(failed.flatMap(({ file }) => file ?? []));
  const text = [
    legible(JSON.stringify(action ?? "")),
    ...[result, ...failed].map(({ failure }) => failure?.text),
    ...[...files].map((file) => readSmallFile(join(checkout, file), LARGEST_BYTES)),
  ].join("\n");
  const words = wordsIn(text);
  const inVariables = Object.entries(env).flatMap(([name, value]) => (words.has(name) && value) || []);
  return [...new Set([...programsNamed(words, env.PATH), ...inVariables, ...(text.match(/\/[\w./@+-]+/g) ?? [])])];
}

function isBuiltFrom(sources: string[], path: string, { root, checkout, supplies }: BaseCheckout): boolean {
  if (!path.startsWith("/") || kindOf(path) !== "file") return false;
  const { mtimeMs, mode, size } = statSync(path);
  if (mtimeMs < supplies.firstEditMs || [root, checkout].some((tree) => within(realPath(path), tree))) return false;
  const header = openDisk().header(path);
  // What Python runs is measured, and `pip install` writes its scripts in every job.
  if (/^#!.*python/.test(header)) return false;
  if ((mode & 0o111) !== 0 || typeOfFile(basename(path), () => header) === "program") return true;
  const copy = readSmallFile(path, LARGEST_BYTES)?.toString();
  return sources.some(
    (source) =>
      lstatSync(source, { throwIfNoEntry: false })?.size === size &&
      readSmallFile(source, LARGEST_BYTES)?.toString() === copy,
  );
}
