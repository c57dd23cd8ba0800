import type { ManifestPath } from "../../errors.js";
import { type MapTree } from "../loader/tree.js";
import type { SourceReader } from "./reader.js";
interface ActionList {
    map: MapTree;
    at: ManifestPath;
}
/** The files that `include` names, in the order of its globs and then of their paths. */
export declare function includedLists(test: MapTree, above: ManifestPath, reader: SourceReader): ActionList[];
export {};
