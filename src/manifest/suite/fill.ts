import { CALL_KINDS } from "../../actions/kinds/declarations.js";
import { type Budget, childOf, type MapTree, plainValue, type Tree } from "../loader/tree.js";
import { writeJson } from "../long-number.js";
import { carried, inert, parseTemplate, ROW, ROW_OR_SUM, type StepNames } from "../placeholder.js";
import { VALUE_KEYS } from "../schema/expect.js";

interface Filling {
  row: MapTree;
  /** The row comes from a file, so its text holds no placeholders. */
  isData: boolean;
  steps: StepNames;
  budget: Budget;
}

/** The way from the action to a value, lists left out. */
type Keys = readonly string[];

const ALONE = new RegExp(`^${ROW.source}$`);
const TARGET_KEYS = CALL_KINDS.flatMap(({ targetKey }) => targetKey ?? []);
/** Keys of an `invoke` that are read before the run. */
const STATIC_KEYS = ["name", "connection", "service", "contentType", "schema"];

/** A table's action with one row's values in it. */
export function fillRow(template: MapTree, filling: Filling): MapTree {
  return fill(template, [], filling) as MapTree;
}

/** `user.name` is the column of that name, in any case, else the field `name` of the column `user`. */
export function cellOf(row: MapTree, column: string): Tree | undefined {
  return (
    row.entries.get(column) ??
    [...row.entries].find(([name]) => name.toLowerCase() === column.toLowerCase())?.[1] ??
    column.split(".").reduce<Tree | undefined>(childOf, row)
  );
}

/** `${row.price}` is a sum in dollars, except in a command, where it may be a script's own. */
export function rowPattern(keys: Keys): RegExp {
  return isShell(keys) ? ROW : ROW_OR_SUM;
}

/** A cell as it was written. */
export function cellText(cell: Tree): string {
  if (cell.cell !== undefined) return cell.cell;
  if (cell.kind !== "scalar") return writeJson(plainValue(cell)) as string;
  return typeof cell.value === "string" ? cell.value : (cell.written ?? String(cell.value));
}

/** Undefined for an optional value that the row does not have. */
function fill(tree: Tree, keys: Keys, filling: Filling): Tree | undefined {
  filling.budget.spend(keys.length, tree.kind === "scalar" && tree.value, filling.row.offset);
  if (tree.kind === "list") {
    const items = tree.items.flatMap((item) => fill(item, keys, filling) ?? []);
    const isEmptied = items.length === 0 && tree.items.length > 0;
    return isEmptied && isCheck(keys) && !keys.includes("json") ? undefined : { ...tree, items };
  }
  if (tree.kind === "map") {
    const entries = new Map<string, Tree>();
    for (const [key, item] of tree.entries) {
      const filled = fill(item, [...keys, key], filling);
      if (filled) entries.set(key.includes("{row.") ? fillText(key, [], filling) : key, filled);
    }
    return entries.size < tree.entries.size && isCheck(keys)
      ? remainder({ ...tree, entries }, keys)
      : { ...tree, entries };
  }
  if (typeof tree.value !== "string" || !tree.value.includes("{row.")) return tree;
  const [, column, mark] = ALONE.exec(tree.value) ?? [];
  if (column === undefined || isShell(keys)) return { ...tree, value: fillText(tree.value, keys, filling) };
  const cell = present(filling.row, column, mark);
  // jq writes null for a field that is missing.
  if (mark && cell?.kind === "scalar" && cell.value === null && takesNoNull(keys)) return undefined;
  if (keys[0] === "skip" && cell?.kind === "scalar" && (cell.value === null || typeof cell.value === "boolean"))
    return cell.value ? { ...tree, value: `its row has ${column}: true` } : undefined;
  return cell && { ...copy(cell, column, filling.isData && !isLabel(keys), filling), keyOffset: tree.keyOffset };
}

/** A part of `expect` that asks for something, as opposed to the value that is asked for. */
function isCheck(keys: Keys): boolean {
  const start = keys[0] === "expect" ? 0 : keys[1] === "sequence" && keys[2] === "expect" ? 2 : -1;
  return start >= 0 && !keys.slice(start).some((key) => key === "equals" || key === "schema");
}

function takesNoNull(keys: Keys): boolean {
  return isCheck(keys) && !keys.includes("json") && keys.at(-1) !== "includes";
}

/** What is left to check once optional values have gone. */
function remainder(check: MapTree, keys: Keys): Tree | undefined {
  const isIdle =
    ["expect", "not"].includes(keys.at(-1) ?? "") && ![...VALUE_KEYS, "not"].some((key) => check.entries.has(key));
  if (isIdle) check.entries.delete("field");
  return check.entries.size > 0 ? check : undefined;
}

function present(row: MapTree, column: string, mark: string | undefined): Tree | undefined {
  const cell = cellOf(row, column);
  const isBlank = cell?.cell === "" || (cell?.kind === "scalar" && cell.value === null && cell.written === "");
  return mark && isBlank ? undefined : cell;
}

/** A cell that takes the place of a whole value, and so keeps its type. */
function copy(cell: Tree, column: string, isData: boolean, filling: Filling, offset = cell.offset): Tree {
  filling.budget.spend(0, cell.kind === "scalar" && cell.value, offset);
  const text = (value: string): string => (isData ? inert(column, value) : value);
  const inner = (item: Tree): Tree => copy(item, column, isData, filling, item.offset ?? offset);
  const placed = { offset, cell: cell.cell && text(cell.cell) };
  if (cell.kind === "list") return { ...cell, ...placed, items: cell.items.map(inner) };
  if (cell.kind === "scalar") {
    return { ...cell, ...placed, value: typeof cell.value === "string" ? text(cell.value) : cell.value };
  }
  return { ...cell, ...placed, entries: new Map([...cell.entries].map(([key, item]) => [text(key), inner(item)])) };
}

/** Where a value needs escaping it is carried to the run in a placeholder, which is escaped like any other. */
function fillText(template: string, keys: Keys, filling: Filling): string {
  const { row, isData, steps, budget } = filling;
  const key = keys.at(-1) ?? "";
  const isEscaped = keys[0] === "invoke" ? !STATIC_KEYS.includes(key) : key === "matches" || key === "rerun";
  let [filled, end] = ["", 0];
  for (const { 0: written, 1: column = "", 2: mark, index } of template.matchAll(rowPattern(keys))) {
    filled += template.slice(end, index);
    end = index + written.length;
    const cell = present(row, column, mark);
    if (!cell) continue;
    const text = cellText(cell);
    budget.spend(0, text, row.offset);
    if (!isEscaped || (TARGET_KEYS.includes(key) && isAddress(text, filled))) {
      filled += isData && !isLabel(keys) ? inert(column, text) : text;
    } else if (cell.kind !== "scalar" || typeof cell.value !== "string") {
      filled += carried(column, text, writeJson(plainValue(cell)) as string);
    } else {
      const parts = isData || text === "" ? [text] : parseTemplate(text, steps);
      for (const part of parts) filled += typeof part === "string" ? carried(column, part) : part.written;
    }
  }
  return filled + template.slice(end);
}

/** Whether this is a target's method, service or whole path. Which service it names must be known before the launch. */
function isAddress(text: string, before: string): boolean {
  if (/[/?#]/.test(before.replace("://", ""))) return false;
  return /^([A-Za-z]+ +)?$/.test(before) || /^[\w.-]*$/.test(text) || (text.startsWith("/") && !/[/:]$/.test(before));
}

function isShell(keys: Keys): boolean {
  return keys[0] === "rerun" || (keys.at(-1) === "run" && keys.at(-2) === "invoke");
}

/** Text that is only shown, and in which no placeholder is filled. */
function isLabel([key]: Keys): boolean {
  return key === "name" || key === "skip" || key === "tags";
}
