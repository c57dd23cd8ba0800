import type { ManifestPath } from "../../errors.js";
import { type Findings } from "./findings.js";
import { type Schema } from "./shape.js";
import type { MapTree } from "./tree.js";
/** Which of a union's maps the user meant. Undefined, and reported, when that cannot be told. */
export declare function chooseBranch(branches: Schema[], map: MapTree, at: ManifestPath, findings: Findings): Schema | undefined;
