import type { ManifestPath } from "../walk.js";
import { LIMITS, Unreadable } from "./tree.js";

export type ProblemCode =
  | "missing"
  | "unreadable"
  | "syntax"
  | "limit"
  | "unknown_key"
  | "missing_key"
  | "invalid_type"
  | "invalid_value"
  | "duplicate"
  | "conflict"
  | "undeclared"
  | "unused"
  | "suspicious";

export interface Finding {
  code: ProblemCode;
  at: ManifestPath;
  message: string;
  /** In the text, where `at` alone would point elsewhere. */
  offset?: number;
}

/** What the passes over one manifest have found so far. */
export class Findings {
  readonly errors: Finding[] = [];
  readonly warnings: Finding[] = [];

  error(code: ProblemCode, at: ManifestPath, message: string, offset?: number): void {
    if (this.errors.length === LIMITS.problems)
      throw new Unreadable("limit", `stopped after ${LIMITS.problems} errors`);
    this.errors.push({ code, at: [...at], message, offset });
  }

  warn(code: ProblemCode, at: ManifestPath, message: string): void {
    if (this.warnings.length < LIMITS.problems) this.warnings.push({ code, at: [...at], message });
  }
}

/** `a`, `a or b`, `a, b or c`. */
export function listed(words: readonly string[], last = "or"): string {
  return words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} ${last} ${words.at(-1)}`;
}
