import type { Position, Problem, Sources } from "./loaded.js";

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

/** With the `source` that they were found in, each problem's line is quoted. */
export function formatValidationErrors(
  problems: readonly Problem[],
  { source, severity }: { source?: string | Sources; severity?: "error" | "warning" } = {},
): string {
  const lines = new Map<string | undefined, string[] | undefined>();
  return problems
    .map(({ path, message, code, file, line, column }) => {
      if (!lines.has(file))
        lines.set(file, (typeof source === "object" ? source.get(file ?? "") : source)?.split("\n"));
      const isUnread = path === "" && (code === "unreadable" || code === "missing");
      const position = file && line && column && !isUnread ? { file, line, column } : undefined;
      const said = path ? `${path}: ${message}` : message;
      return formatDiagnostic({ severity, message: said, position, source: lines.get(file) });
    })
    .join("\n\n");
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
