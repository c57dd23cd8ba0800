import type { ProviderDeclaration } from "../providers/declaration.js";
import type { Manifest } from "./schema/manifest.js";
import type { ManifestPath } from "./walk.js";
export interface Position {
    file: string;
    line: number;
    column: number;
}
/** One error or warning. The position is there when the manifest came from a file. */
export interface Problem extends Partial<Position> {
    /** Dotted, such as `phases.test.actions.0.name`. */
    path: string;
    message: string;
    code: string;
}
export interface ProviderOptions<Given = ProviderDeclaration> {
    /** Providers of the caller's own. Each adds its key to `phases.launch`, or runs in place of the built-in of its name. */
    providers?: readonly Given[];
}
/** The text of each file that a manifest was read from, by its path from `{src}`. Its own comes first. */
export type Sources = ReadonlyMap<string, string>;
export interface LoadedManifest extends ProviderOptions {
    /** There is no manifest: this one was made up from the compose files. */
    inferred?: boolean;
    manifest: Manifest;
    /** The manifest's absolute path. */
    file: string;
    /** The folder that holds `.testenv`. */
    src: string;
    sources: Sources;
    warnings: Problem[];
    /** Where a path, or its nearest written parent, stands. `file` is relative to `src`. */
    locate(path: ManifestPath): Position;
}
