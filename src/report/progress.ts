import type { Payloads } from "../result/journal.js";
import type { RunEvent } from "../result/schema.js";
import { duration, palette, plain, statusMark } from "./style.js";

/** Gives the line of progress for each event that deserves one. A warning is said once, however many attempts have it. */
export function progressLines(style: { color: boolean }): (event: RunEvent) => string | undefined {
  const warned = new Set<string>();
  return (event) => {
    const isRepeat = event.type === "warning" && warned.size === warned.add(event.message).size;
    return isRepeat ? undefined : progressLine(event, style);
  };
}

function progressLine(event: RunEvent, { color }: { color: boolean }): string | undefined {
  const paint = palette(color);
  const ended = (name: string): string => {
    const { status, durationMs } = event.payload as Payloads["phase.end"];
    return `${statusMark(status, paint)} ${plain(name)} ${paint.dim(status === "skip" ? "skipped" : duration(durationMs))}`;
  };
  switch (event.type) {
    case "run.start":
      return paint.bold(`testenv: ${plain(event.message)}`);
    case "phase.end":
      return ended(event.phase ?? "");
    case "action.end":
      return `  ${ended(event.action ?? "")}`;
    case "attempt.start":
    case "base.start":
    case "base.end":
      return paint.bold(plain(event.message));
    case "step.start":
    case "service.ready":
    case "note":
      return `  ${paint.dim(plain(event.message))}`;
    case "warning":
      return `  ${paint.yellow("warning:")} ${plain(event.message).replaceAll("\n", "\n    ")}`;
    default:
      return undefined;
  }
}
