import type { ManifestPath } from "../../errors.js";
import { type MapTree, type Tree } from "../loader/tree.js";
import type { StepNames } from "../placeholder.js";
import type { UnreadColumns } from "./columns.js";
import type { SourceReader } from "./reader.js";
/** An action for each row of `each`, with the offset of that row. */
export declare function expandTable(action: MapTree, above: ManifestPath, steps: StepNames, reader: SourceReader, unread: UnreadColumns): {
    tree: Tree;
    row?: number;
}[];
