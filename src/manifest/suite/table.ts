import type { ManifestPath } from "../../errors.js";
import { digest } from "../digest.js";
import { childOf, type MapTree, type Tree, textOf, withEntries } from "../loader/tree.js";
import { nearest, suggest } from "../nearest.js";
import type { StepNames } from "../placeholder.js";
import type { UnreadColumns } from "./columns.js";
import { cellOf, cellText, fillRow, rowPattern } from "./fill.js";
import type { SourceReader } from "./reader.js";
import { rowsOf } from "./rows.js";

/** One `{row.NAME}` of a table's action. */
interface Use {
  column: string;
  isOptional: boolean;
  /** It is part of what is sent, and not of what is expected. */
  isInput: boolean;
  offset?: number;
}

const LONGEST_LABEL = 100;

/** An action for each row of `each`, with the offset of that row. */
export function expandTable(
  action: MapTree,
  above: ManifestPath,
  steps: StepNames,
  reader: SourceReader,
  unread: UnreadColumns,
): { tree: Tree; row?: number }[] {
  const { findings, budget } = reader.sources;
  const at = [...above, "each"];
  const each = action.entries.get("each") as Tree;
  const template = withEntries(action, { each: undefined });
  const rows = rowsOf(each, at, reader);
  const uses = usesIn(template);
  if (uses.length === 0)
    findings.error("conflict", at, "the action reads no {row.NAME}, in single braces", each.keyOffset);
  const unknown = rows.length > 0 ? uses.filter(({ column }) => !rows.some((row) => cellOf(row, column))) : [];
  for (const { column, offset } of unknown) {
    const columns = new Set(rows.flatMap(({ entries }) => [...entries.keys()]));
    findings.error("undeclared", at, `the table has no column "${column}"${suggest(column, columns)}`, offset);
  }
  if (uses.length === 0 || unknown.length > 0) return [];

  const name = template.entries.get("name");
  const namesRows = name !== undefined && usesIn(name).length > 0;
  const read = new Set(uses.map(({ column }) => column));
  const inputs = new Set(uses.filter(({ isInput }) => isInput).map(({ column }) => column));
  const taken = new Set<string>();
  const problems = (): number => findings.errors.length + findings.warnings.length;
  const before = problems();
  const tests = rows.flatMap((row) => {
    if (!hasColumns(row, uses, read, at, reader)) return [];
    const tree = fillRow(template, { row, isData: each.kind === "scalar", steps, budget });
    const written = textOf(childOf(tree, "name"));
    if (written === undefined) return [{ tree, row: row.offset }];
    const full = namesRows ? written : `${written} > ${labelOf(row, inputs, read)}`;
    if (taken.has(full)) {
      const help = namesRows
        ? "let the action's name read a column that differs"
        : "tell them apart in a column `name`";
      findings.error("duplicate", at, `an earlier row is also the test "${full}"; ${help}`, row.offset);
      return [];
    }
    taken.add(full);
    return [
      { tree: withEntries(tree, { name: { kind: "scalar", value: full, offset: row.offset } }), row: row.offset },
    ];
  });
  // A misspelt column has been reported as such.
  unread.note(each, problems() === before ? rows : [], read, at);
  return tests;
}

function usesIn(tree: Tree, keys: string[] = []): Use[] {
  const inText = (text: string | undefined, offset: number | undefined): Use[] =>
    [...(text?.matchAll(rowPattern(keys)) ?? [])].map(([, column = "", mark]) => {
      const isInput = keys[0] === "invoke" && !(keys[1] === "sequence" && keys[2] !== "invoke");
      return { column, isOptional: mark === "?", isInput, offset };
    });
  if (tree.kind === "scalar") return inText(textOf(tree), tree.offset);
  if (tree.kind === "list") return tree.items.flatMap((item) => usesIn(item, keys));
  return [...tree.entries].flatMap(([key, item]) => [...inText(key, item.keyOffset), ...usesIn(item, [...keys, key])]);
}

function hasColumns(
  row: MapTree,
  uses: Use[],
  read: Set<string>,
  at: ManifestPath,
  { findings }: SourceReader,
): boolean {
  let isComplete = true;
  for (const { column, isOptional } of uses.filter(({ column }) => !cellOf(row, column))) {
    const unread = [...row.entries.keys()].filter((key) => !read.has(key) && !isLabel(key));
    const misspelt = nearest(column, unread);
    if (isOptional && !misspelt) continue;
    const hint = misspelt
      ? `is "${misspelt}" meant to be it?`
      : `add it, or write {row.${column}?} to let rows leave it out`;
    const message = `this row has no "${column}"; ${hint}`;
    if (isOptional) findings.warn("suspicious", at, message, row.offset);
    else findings.error("missing_key", at, message, row.offset);
    isComplete &&= isOptional;
  }
  return isComplete;
}

function isLabel(column: string): boolean {
  return column.toLowerCase() === "name";
}

/** What a row is called. It depends on no other row, and on nothing that is expected while anything is sent. */
function labelOf(row: MapTree, inputs: Set<string>, read: Set<string>): string {
  const name = [...inputs].some(isLabel) ? undefined : cellOf(row, "name");
  const given =
    name &&
    cellText(name)
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim();
  if (given) return given;
  const pairs = [...(inputs.size > 0 ? inputs : read)].sort().flatMap((column) => {
    const cell = cellOf(row, column);
    return cell && cell.cell !== "" ? [`${column}=${shown(cell)}`] : [];
  });
  const label = pairs.join(", ") || "(blank)";
  if (label.length <= LONGEST_LABEL) return label;
  // The start of a secret could not be redacted, so no word is cut.
  const start = [...label].slice(0, LONGEST_LABEL - 12).join("");
  return `${start.replace(/[^\s=]*$/, "").trimEnd()}... ${digest(label, 8)}`;
}

/** Text is quoted where it could be taken for another value, or for more than one. */
function shown(cell: Tree): string {
  const text = cellText(cell);
  if (cell.kind !== "scalar" || typeof cell.value !== "string") return text;
  return /^[\p{L}/][\p{L}\p{N}_@/.:?=&-]*$/u.test(text) && !/^(true|false|null)$/i.test(text)
    ? text
    : JSON.stringify(text);
}
