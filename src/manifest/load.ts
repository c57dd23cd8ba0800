import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { isNode, LineCounter, parseDocument } from "yaml";
import { type LoadedManifest, type ManifestPath, type Position, type Problem, UsageError } from "./problem.js";
import { manifestSchema } from "./schema/manifest.js";

/** Its message shows every problem in its place, like a compiler. */
export class ManifestError extends UsageError {
  constructor(readonly errors: Problem[]) {
    super(errors.map(({ path, message }) => `error: ${path}: ${message}`).join("\n"));
  }
}

/** The manifest that MANIFEST names: a file, a repo folder, or the default searched upward from `cwd`. */
export function findManifest(given?: string, cwd = process.cwd()): string {
  const start = resolve(cwd, given ?? ".");
  if (existsSync(start) && !statSync(start).isDirectory()) return start;
  for (let folder = start; ; folder = dirname(folder)) {
    const file = join(folder, ".testenv/manifest.yaml");
    if (existsSync(file)) return file;
    if (given !== undefined || folder === dirname(folder)) throw new UsageError(`no manifest in ${start}`);
  }
}

export function loadManifest(given?: string, options: { src?: string; cwd?: string } = {}): LoadedManifest {
  const file = findManifest(given, options.cwd);
  const home = basename(dirname(file)) === ".testenv" ? dirname(dirname(file)) : dirname(file);
  return parseManifest(readFileSync(file, "utf8"), { file, src: resolve(options.cwd ?? ".", options.src ?? home) });
}

/** For text that is not in that file, such as the base commit's manifest. */
export function parseManifest(text: string, { file, src }: { file: string; src: string }): LoadedManifest {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, merge: true });
  const locate = (path: ManifestPath): Position => {
    const node = document.getIn(path, true);
    if (!isNode(node) && path.length > 0) return locate(path.slice(0, -1));
    const { line, col } = lineCounter.linePos((isNode(node) && node.range?.[0]) || 0);
    return { file: relative(src, file), line, column: col };
  };
  const parsed = manifestSchema.safeParse(document.toJS());
  if (parsed.success) return { manifest: parsed.data, file, src, text, warnings: [], locate };
  throw new ManifestError(
    parsed.error.issues.map(({ path, message, code }) => ({ path: path.join("."), message, code })),
  );
}
