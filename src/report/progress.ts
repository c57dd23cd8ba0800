import type { RunEvent } from "../result/schema.js";

/** The line of progress for an event, where it deserves one. */
export function progressLine(event: RunEvent, _options: { color: boolean }): string | undefined {
  return event.message; // SEAM
}
