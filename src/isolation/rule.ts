import type { ManifestPath } from "../manifest/problem.js";

export interface Change {
  rule: string;
  service?: string;
  message: string;
  /** The user should hear of this one in every run. */
  warning?: boolean;
}

export interface Refusal {
  rule: string;
  service?: string;
  message: string;
  /** The way out, such as the `share:` line. */
  help: string;
  at?: ManifestPath;
}
