import type { Change, Refusal } from "../isolation/outcome.js";
import { formatDiagnostic } from "../manifest/diagnostic.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import type { Forecast } from "../result/forecast.js";
import { palette, plain } from "./style.js";

/** A plan in plain words: each service's changes, then each refusal in its place. */
export function planReport(
  {
    project,
    changes,
    refusals,
    hostCommands,
    checkpoint,
  }: { project: string; changes: Change[]; refusals: Refusal[]; hostCommands: string[]; checkpoint?: Forecast },
  { locate, sources }: LoadedManifest,
  { color }: { color: boolean },
): string {
  const paint = palette(color);
  const lines = [`Project ${paint.bold(project)}`];
  for (const service of new Set(changes.map((change) => change.service))) {
    lines.push("", paint.bold(plain(service ?? "the whole stack")));
    for (const { message, warning } of changes.filter((change) => change.service === service)) {
      lines.push(`  ${warning ? paint.yellow("warning: ") : ""}${plain(message).replaceAll("\n", "\n    ")}`);
    }
  }
  if (hostCommands.length > 0)
    lines.push("", paint.bold("commands on the host"), ...hostCommands.map((it) => `  ${plain(it)}`));
  if (checkpoint) lines.push("", paint.bold("checkpoint"), ...forecastLines(checkpoint).map((it) => `  ${plain(it)}`));
  for (const { message, help, at = ["phases", "launch"] } of refusals) {
    lines.push("", plain(formatDiagnostic({ message, help, position: locate(at), source: sources })));
  }
  lines.push("", refusals.length === 0 ? paint.green("Nothing is refused.") : paint.red("The run would be refused."));
  return `${lines.join("\n")}\n`;
}

function forecastLines(forecast: Forecast): string[] {
  const late = forecast.notCovered.map(({ service, reason }) => `${service} runs each time, since it ${reason}`);
  if (forecast.outcome === "none") return [`the next run uses none: ${forecast.reason}`];
  if (forecast.outcome !== "hit") return [`the next run misses, and saves one: ${forecast.reason}`, ...late];
  return [`the next run hits${forecast.skips.length > 0 ? `, and skips ${forecast.skips.join(", ")}` : ""}`, ...late];
}
