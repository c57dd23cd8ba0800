import type { ManifestPath } from "../../errors.js";
import { type Findings } from "./findings.js";
import { type Schema } from "./shape.js";
import type { Tree } from "./tree.js";
type MapTree = Extract<Tree, {
    kind: "map";
}>;
/** Which of a union's maps the user meant. Undefined, and reported, when that cannot be told. */
export declare function chooseBranch(branches: Schema[], map: MapTree, at: ManifestPath, findings: Findings): Schema | undefined;
export {};
