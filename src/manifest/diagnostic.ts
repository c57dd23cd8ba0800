import type { Position, Sources } from "./loaded.js";

export interface Diagnostic {
  severity?: "error" | "warning";
  /** Lines after the first are shown below the quoted source. */
  message: string;
  position?: Position;
  /** The text of the position's file, its lines, or the files among which it is. */
  source?: string | readonly string[] | Sources;
  /** The way out. */
  help?: string;
}

const WIDEST_QUOTE = 140;

/** Shows a message as a compiler would: what is wrong, the place, the line as written, and the way out. */
export function formatDiagnostic({ severity = "error", message, position, source, help }: Diagnostic): string {
  const [first, ...rest] = message.split("\n");
  const lines = [`${severity}: ${first}`];
  if (position) lines.push(`  --> ${position.file}:${position.line}:${position.column}`, ...quote(position, source));
  lines.push(...rest.map((line) => `  ${line}`));
  if (help) lines.push(`  help: ${help.replaceAll("\n", "\n        ")}`);
  return lines.join("\n");
}

function quote({ file, line, column }: Position, given: Diagnostic["source"]): string[] {
  const source = typeof given === "object" && "get" in given ? given.get(file) : given;
  const written = (typeof source === "string" ? source.split("\n", line) : source)?.[line - 1];
  if (!written?.trim()) return [];
  const start = column > WIDEST_QUOTE ? column - WIDEST_QUOTE / 2 : 0;
  const shown = written.slice(start, start + WIDEST_QUOTE).replace(/\p{Cc}/gu, " ");
  const gutter = String(line).padStart(4);
  return [`${gutter} | ${shown}`, `${" ".repeat(gutter.length)} | ${" ".repeat(column - 1 - start)}^`];
}
