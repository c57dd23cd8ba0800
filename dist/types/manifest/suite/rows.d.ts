import type { ManifestPath } from "../../errors.js";
import { type MapTree, type Tree } from "../loader/tree.js";
import type { SourceReader } from "./reader.js";
/** The rows that `each` lists or names. It is an error when there is none. */
export declare function rowsOf(each: Tree, at: ManifestPath, reader: SourceReader): MapTree[];
