import { type LoadedManifest, type Problem, UsageError } from "./problem.js";

/** Its message shows every problem in its place, like a compiler. */
export class ManifestError extends UsageError {
  constructor(readonly errors: Problem[]) {
    super("SEAM");
  }
}

/** The manifest that MANIFEST names: a file, a repo folder, or the default searched upward from `cwd`. */
export function findManifest(_given?: string, _cwd?: string): string {
  throw new Error("SEAM");
}

export function loadManifest(_given?: string, _options?: { src?: string; cwd?: string }): LoadedManifest {
  throw new Error("SEAM");
}

/** For text that is not in that file, such as the base commit's manifest. */
export function parseManifest(_text: string, _where: { file: string; src: string }): LoadedManifest {
  throw new Error("SEAM");
}
