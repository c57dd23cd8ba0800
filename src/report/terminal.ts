import type { RunResult } from "../result/schema.js";

/** The closing report of a run. */
export function terminalReport(_result: RunResult, _options: { color: boolean; folder?: string }): string {
  return "SEAM";
}
