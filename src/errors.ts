import type { ManifestPath } from "./manifest/walk.js";

export type { ManifestPath };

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

/** A platform, such as the Docker engine, does not answer. */
export class UnreachableError extends Error {}

export class SlotInUseError extends UsageError {
  constructor(slot: string) {
    super(`the slot ${slot} is in use: choose another, or free it with \`testenv sweep ${slot} --yes\``);
  }
}

/** A stack no longer matches the files, and only a new launch would make it. `test`, `up` and `restart` then do that. */
export class StaleStackError extends Error {
  constructor(readonly why: string) {
    super(`the stack is out of date: ${why}. \`testenv up\` launches it anew`);
  }
}
