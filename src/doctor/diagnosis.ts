import type { Diagnosis } from "../platforms/platform.js";

export type { Diagnosis };

export function skipped(check: string, detail: string): Diagnosis {
  return { check, status: "skip", detail };
}
