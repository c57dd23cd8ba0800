import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { UsageError } from "../errors.js";
import { type Assembler, validateText } from "./examine.js";
import type { LoadedManifest, Problem, ProviderOptions, Sources } from "./loaded.js";
import { FileError, readText } from "./text-file.js";

export class NoManifestError extends UsageError {
  /** `folder` is where the search began, unless there is no such folder. */
  constructor(
    message: string,
    readonly folder?: string,
  ) {
    super(message);
  }
}

export interface LoadOptions extends ProviderOptions {
  src?: string;
  cwd?: string;
}

/** The outcome of reading one manifest. Each problem's `file` is relative to `cwd`. */
export interface Checked {
  valid: boolean;
  errors: Problem[];
  warnings: Problem[];
  /** The texts that the problems point into, by their `file`. */
  source?: Sources;
  loaded?: LoadedManifest;
}

/** The manifest that MANIFEST names: a file, a repo folder, or the default searched upward from `cwd`. */
export function findManifest(given?: string, cwd = process.cwd()): string {
  const start = resolve(cwd, given ?? ".");
  if (!existsSync(start)) {
    const hint = given === undefined || /\.ya?ml$/.test(given) ? "" : "; to choose tests by name, use --only";
    throw new NoManifestError(`there is no file or folder ${given ?? start}${hint}`);
  }
  if (!statSync(start).isDirectory()) return start;
  for (let folder = start; ; folder = dirname(folder)) {
    const [file, other] = manifestsIn(folder);
    if (other) throw new UsageError(`both ${file} and ${basename(other)} exist; remove one, or name the one to use`);
    if (file) return file;
    if (given !== undefined || folder === dirname(folder)) break;
  }
  const searched = given === undefined ? `${start} or above it` : start;
  throw new NoManifestError(`there is no .testenv/manifest.yaml in ${searched}; \`testenv init\` writes one`, start);
}

/** The default manifests that a repo folder, or its `.testenv`, has. */
export function manifestsIn(folder: string): string[] {
  const home = basename(folder) === ".testenv" ? folder : join(folder, ".testenv");
  return [join(home, "manifest.yaml"), join(home, "manifest.yml")].filter((file) => existsSync(file));
}

type AssemblerAt = (src: string) => Assembler;

/** A manifest that is missing or invalid is an outcome and not an exception. */
export function checkGiven(given: string | undefined, options: LoadOptions, assemblerAt: AssemblerAt): Checked {
  try {
    return checkFile(findManifest(given, options.cwd), options, assemblerAt);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const code = error instanceof NoManifestError ? "missing" : "unreadable";
    return refused(code, error.message, given ?? ".testenv/manifest.yaml");
  }
}

export function checkFile(
  file: string,
  { src: given, cwd = process.cwd(), providers }: LoadOptions,
  assemblerAt: AssemblerAt,
): Checked {
  let text: string;
  try {
    text = readText(file);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    return refused(error.code, `cannot read ${relative(cwd, file)}: ${error.message}`, relative(cwd, file));
  }
  const src = given === undefined ? srcOf(file) : resolve(cwd, given);
  const { errors, warnings, source = [], ...checked } = checkText(text, { file, src, providers }, assemblerAt(src));
  const shown = (path = ""): string => relative(cwd, resolve(src, path));
  const fromCwd = (problem: Problem): Problem => ({ ...problem, file: shown(problem.file) });
  return {
    ...checked,
    errors: errors.map(fromCwd),
    warnings: warnings.map(fromCwd),
    source: new Map([...source].map(([path, content]) => [shown(path), content])),
  };
}

export function checkText(
  text: string,
  { file, src, providers }: ProviderOptions & { file: string; src: string },
  assemble: Assembler,
): Checked {
  const { validation, sources, locate } = validateText(text, relative(src, file), { assemble, providers });
  const { valid, errors, warnings, data: manifest } = validation;
  const loaded = manifest && { manifest, file, src, sources, warnings, locate, providers };
  return { valid, errors, warnings, source: sources, loaded };
}

function refused(code: string, message: string, file: string): Checked {
  return { valid: false, errors: [{ path: "", message, code, file, line: 1, column: 1 }], warnings: [] };
}

/** The folder that holds the `.testenv` that the file is in, else the file's own. */
export function srcOf(file: string): string {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    if (basename(folder) === ".testenv") return dirname(folder);
  }
  return dirname(file);
}
