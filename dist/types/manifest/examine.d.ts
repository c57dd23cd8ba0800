import type { ManifestPath } from "../errors.js";
import type { Position, Problem, ProviderOptions, Sources } from "./loaded.js";
import { type Finding } from "./loader/findings.js";
import { SourceSet } from "./loader/sources.js";
import { type Tree } from "./loader/tree.js";
import type { Manifest } from "./schema/manifest.js";
export type Validation = {
    errors: Problem[];
    warnings: Problem[];
} & ({
    ok: true;
    valid: true;
    data: Manifest;
} | {
    ok: false;
    valid: false;
    data?: undefined;
});
/** Where an action was written and, for one of a table, the offset of its row. */
export interface Origin {
    at: ManifestPath;
    row?: number;
}
/** What `suite/` does. It is passed in, so that `validate` need not load it for a manifest that has no use for it. */
export type Assembler = (root: Tree, sources: SourceSet) => {
    tree: Tree;
    origins: Origin[];
};
export interface Examined {
    validation: Validation;
    sources: Sources;
    locate(path: ManifestPath): Position;
}
interface Reading extends ProviderOptions {
    assemble: Assembler;
}
/** `file` is the text's path from `{src}`. */
export declare function validateText(text: string, file: string, options: Reading): Examined;
export declare function readManifest(text: string, file: string, reader: SourceSet): Tree | undefined;
export declare function examine(read: (reader: SourceSet) => Tree | undefined, { assemble, providers }: Reading): Examined;
export declare function unplaced({ at, message, code }: Finding): Problem;
export {};
