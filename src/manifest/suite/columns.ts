import type { ManifestPath } from "../../errors.js";
import { type Findings, listed } from "../loader/findings.js";
import { type MapTree, type Tree, textOf } from "../loader/tree.js";

const FOR_PEOPLE = /^(name|notes?|comments?|description|#.*)$/i;

/** A column that no action reads looks like a check, and is none. Several actions may share one file of rows. */
export class UnreadColumns {
  private readonly tables = new Map<unknown, { columns: Set<string>; at: ManifestPath; offset?: number }>();

  note(each: Tree, rows: MapTree[], read: Set<string>, at: ManifestPath): void {
    const source = textOf(each) ?? each;
    const table = this.tables.get(source) ?? {
      columns: new Set(rows.flatMap(({ entries }) => [...entries.keys()])),
      at,
      offset: each.keyOffset,
    };
    this.tables.set(source, table);
    const names = new Set([...read].flatMap((name) => [name, name.replace(/\..*/s, "")]).map((it) => it.toLowerCase()));
    for (const column of table.columns) {
      if (names.has(column.toLowerCase()) || FOR_PEOPLE.test(column)) table.columns.delete(column);
    }
  }

  report(findings: Findings): void {
    if (findings.errors.length > 0) return;
    for (const { columns, at, offset } of this.tables.values()) {
      if (columns.size === 0) continue;
      const unread = listed(
        [...columns].slice(0, 5).map((column) => `{row.${column}}`),
        "or",
      );
      findings.warn(
        "suspicious",
        at,
        `no action reads ${unread}; if a column is a comment, start its name with #`,
        offset,
      );
    }
  }
}
