import type { LoadedManifest } from "../../manifest/loaded.js";
import { type Supplies } from "./checkout.js";
import type { Workspace } from "./workspace.js";
/** What the base gets of the files that git does not track, and what it must go without. */
export interface BaseSupplies extends Supplies {
    /** The files that the change touches, less prose. */
    changed: string[];
    /** The lock files and package lists among them. */
    packageLists: string[];
    withheld: Withheld[];
    /** When the oldest of the change's files was written. */
    firstEditMs: number;
}
export interface Withheld {
    path: string;
    kind: "dependencies" | "build output" | "data";
    why: string;
}
export declare const PYTHON_LIST: RegExp;
/** Settings and untouched dependencies go to the base. What may have been made from the change does not. */
export declare function suppliesForBase(workspace: Workspace, commit: string, loaded: LoadedManifest): Promise<BaseSupplies>;
