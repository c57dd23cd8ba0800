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
  /** Leads from the assembled manifest back to where the user wrote it. */
  asWritten = (finding: Finding): Finding => finding;
  private readonly seen = new Set<string>();

  error(code: ProblemCode, at: ManifestPath, message: string, offset?: number): void {
    const finding = this.ifNew({ code, at: [...at], message, offset });
    if (!finding) return;
    if (this.errors.length === LIMITS.problems)
      throw new Unreadable("limit", `stopped after ${LIMITS.problems} errors`);
    this.errors.push(finding);
  }

  warn(code: ProblemCode, at: ManifestPath, message: string, offset?: number): void {
    const finding = this.warnings.length < LIMITS.problems && this.ifNew({ code, at: [...at], message, offset });
    if (finding) this.warnings.push(finding);
  }

  /** A mistake is reported once, however many aliases or rows repeat it. */
  private ifNew(given: Finding): Finding | undefined {
    const finding = this.asWritten(given);
    const key = `${finding.offset ?? finding.at.join(".")} ${finding.message}`;
    return this.seen.size < this.seen.add(key).size ? finding : undefined;
  }
}

/** `a`, `a or b`, `a, b or c`. */
export function listed(words: readonly string[], last = "or"): string {
  return words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} ${last} ${words.at(-1)}`;
}
