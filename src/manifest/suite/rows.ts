import { CsvError, type Info, parse } from "csv-parse/sync";
import type { ManifestPath } from "../../errors.js";
import { found } from "../loader/shape.js";
import type { Source } from "../loader/sources.js";
import { type MapTree, type Tree, textOf, treeOf } from "../loader/tree.js";
import { readJson } from "../long-number.js";
import type { Mention, SourceReader } from "./reader.js";

interface CsvRecord {
  record: string[];
  raw: string;
  info: Info;
}

/** The rows that `each` lists or names. It is an error when there is none. */
export function rowsOf(each: Tree, at: ManifestPath, reader: SourceReader): MapTree[] {
  const { findings } = reader;
  const path = textOf(each);
  const table = path ? readTable({ path, at, offset: each.offset }, reader) : each;
  if (!table) return [];
  const offset = table.kind === "list" && !path ? each.keyOffset : (table.offset ?? each.offset);
  if (table.kind === "list" ? table.items.length === 0 : table.kind === "scalar" && table.value === null) {
    findings.error("invalid_value", at, `${path ?? "the table"} has no rows, so nothing would be tested`, offset);
  } else if (table.kind !== "list") {
    const wanted = path ? `${path} must be a list of rows` : "must be a list of rows or the path of a file";
    findings.error("invalid_type", at, `${wanted}, but is ${found(table)}`, offset);
  }
  return (table.kind === "list" ? table.items : []).filter((row): row is MapTree => {
    if (row.kind === "map") return true;
    findings.error("invalid_type", at, `a row must be a map such as { id: 7 }, but is ${found(row)}`, row.offset);
    return false;
  });
}

function readTable(mention: Mention, reader: SourceReader): Tree | undefined {
  const format = /\.(ya?ml|json|[ct]sv)$/i.exec(mention.path)?.[1]?.toLowerCase();
  if (!format) {
    const message = "must name a .csv, .tsv, .json or .yaml file; save a spreadsheet as CSV UTF-8";
    reader.findings.error("invalid_value", mention.at, message, mention.offset);
    return undefined;
  }
  const source = reader.open(mention);
  if (source && format === "json" && /^\{.*\}\n\{/.test(source.text)) {
    const message = `${mention.path} has a row on each line, but must be one list; \`jq -s .\` makes that of it`;
    reader.findings.error("syntax", mention.at, message, mention.offset);
    return undefined;
  }
  return source && (format.endsWith("sv") ? readCsv(source, mention.at, reader) : reader.sources.parse(source));
}

function readCsv({ text, start, lines }: Source, at: ManifestPath, reader: SourceReader): Tree | undefined {
  const offsetOf = (line: number): number => start + (lines.lineStarts[line - 1] ?? 0);
  const [, stated, first = ""] = /^(?:sep=(.)\n)?\n*(.*)/.exec(text) ?? [];
  const unquoted = first.replace(/"[^"]*"/g, "x");
  const delimiter = stated ?? /[,;\t]/.exec(unquoted)?.[0] ?? ",";
  let records: CsvRecord[];
  try {
    records = parse(text, {
      delimiter,
      from_line: stated ? 2 : 1,
      // Spaces in a cell are its own, unless the header shows that they only line the columns up.
      trim: unquoted.includes(`${delimiter} `) || unquoted.includes(` ${delimiter}`),
      info: true,
      relax_quotes: true,
      relax_column_count: true,
      skip_empty_lines: true,
      raw: true,
    }) as unknown as typeof records;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    reader.findings.error("syntax", at, `not valid CSV: ${error.message}`, offsetOf(Number(error.lines)));
    return undefined;
  }

  // The library counts the line on which a record ends.
  const [header, ...body] = records.filter(isRow).map(({ record, raw, info }) => ({
    cells: record,
    raw,
    offset: offsetOf(info.lines - record.join("").split("\n").length + 1),
  }));
  const columns = (header?.cells ?? []).map((cell) => {
    const name = cell.trim().replace(/ *: *text$/, "");
    return { name, isText: name !== cell.trim() };
  });
  const names = new Set<string>();
  for (const { name } of columns) {
    if (name && names.has(name))
      reader.findings.error("duplicate", at, `two columns are named "${name}"`, header?.offset);
    names.add(name);
  }

  const items: Tree[] = [];
  for (const { cells, raw, offset } of body) {
    if (isSeveralRows(raw, delimiter, columns.length)) {
      const help = 'put a cell that holds a quote in quotes, and double its own: "5"" disk"';
      reader.findings.error("syntax", at, `a quote here joins several rows into one; ${help}`, offset);
      return undefined;
    }
    if (cells.slice(columns.length).some(Boolean)) {
      const counts = `this row has ${cells.length} cells, and the first line names ${columns.length}`;
      const help = `that line must be the header, and a cell that holds ${JSON.stringify(delimiter)} needs double quotes`;
      reader.findings.error("syntax", at, `${counts}; ${help}`, offset);
      return undefined;
    }
    const entries = new Map<string, Tree>();
    for (const [index, { name, isText }] of columns.entries()) {
      const cell = cells[index];
      if (!name || cell === undefined) continue;
      if (!isText && /^-?\d[\d.]*,\d+(\.\d+)?$/.test(cell)) {
        const help = `for a number, write it as JSON does; for text, name the column ${name}:text`;
        reader.findings.error("invalid_value", at, `"${cell}" could be a number or text; ${help}`, offset);
      }
      const tree = treeOf(isText ? cell : typedValue(cell), reader.sources.budget, { isData: true });
      entries.set(name, { ...tree, offset, cell, ...(tree.kind === "scalar" && { written: cell }) });
    }
    items.push({ kind: "map", entries, offset });
  }
  return { kind: "list", items, offset: start };
}

/** Each line of it would be a whole row. A true cell of two lines may hold a comma by chance, but is well quoted. */
function isSeveralRows(raw: string, delimiter: string, width: number): boolean {
  const lines = raw.split("\n").filter(Boolean);
  if (width < 2 || lines.length < 2 || lines.some((line) => line.split(delimiter).length !== width)) return false;
  const unquoted = raw.replace(/(?<=^|[,;\n])"(?:[^"]|"")*"(?=[,;\n]|$)/g, "");
  return delimiter === "\t" || lines.length > 2 || unquoted.includes('"');
}

/** A blank line is none. Spaces in quotes are a value, and so is `""` where there is no other column. */
function isRow({ record, raw }: CsvRecord): boolean {
  return (
    record.some((cell) => cell.trim() !== "") || (raw.includes('"') && (record.length === 1 || record.some(Boolean)))
  );
}

/** A cell that is JSON is that value, and so are a spreadsheet's TRUE and FALSE. Any other is text, such as 007. */
function typedValue(cell: string): unknown {
  if (/^(true|false)$/i.test(cell)) return cell.toLowerCase() === "true";
  if (!/^(-?\d[\d.eE+-]*|null|\[.*\]|\{.*\})$/s.test(cell)) return cell;
  try {
    const value = readJson(cell);
    // A short hash, such as 12e4567.
    return typeof value === "number" && !Number.isFinite(value) ? cell : value;
  } catch {
    return cell;
  }
}
