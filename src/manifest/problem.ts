import type { Manifest } from "./schema/manifest.js";
import type { ManifestPath } from "./walk.js";

export type { ManifestPath };

export interface Position {
  file: string;
  line: number;
  column: number;
}

/** One error or warning. The position is there when the manifest came from a file. */
export interface Problem extends Partial<Position> {
  /** Dotted, such as `phases.test.actions.0.name`. */
  path: string;
  message: string;
  code: string;
}

export interface LoadedManifest {
  /** There is no manifest: this one was made up from the compose files. */
  inferred?: boolean;
  manifest: Manifest;
  /** The manifest's absolute path. */
  file: string;
  /** The folder that holds `.testenv`. */
  src: string;
  text: string;
  warnings: Problem[];
  /** Where a path, or its nearest written parent, stands. `file` is relative to `src`. */
  locate(path: ManifestPath): Position;
}

/** Bad usage or an invalid manifest: nothing ran, and the exit code is 2. */
export class UsageError extends Error {
  override readonly name: string = "UsageError";
}

/**
 * Something looked and found the stack, a step or a check wrong: the status is `fail`.
 * Any other exception means that we could not tell: `error`.
 */
export class Failure extends Error {
  override readonly name: string = "Failure";

  constructor(
    message: string,
    readonly blame: Blame = {},
  ) {
    super(message);
  }
}

export interface Blame {
  at?: ManifestPath;
  /** The way out. */
  help?: string;
  /** The service whose log tail explains it. */
  service?: string;
  /** The end of a command's output, or a health check's. */
  output?: string;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
