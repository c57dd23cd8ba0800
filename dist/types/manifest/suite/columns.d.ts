import type { ManifestPath } from "../../errors.js";
import { type Findings } from "../loader/findings.js";
import { type MapTree, type Tree } from "../loader/tree.js";
/** A column that no action reads looks like a check, and is none. Several actions may share one file of rows. */
export declare class UnreadColumns {
    private readonly tables;
    note(each: Tree, rows: MapTree[], read: Set<string>, at: ManifestPath): void;
    report(findings: Findings): void;
}
