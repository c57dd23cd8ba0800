import type { ManifestPath } from "../walk.js";
/** Far above real use: a manifest of 10,000 actions is about 1 MiB, 350,000 tokens and 100,000 values. */
export declare const LIMITS: {
    bytes: number;
    tokens: number;
    depth: number;
    values: number;
    characters: number;
    problems: number;
};
/** A manifest as it was written, aliases expanded. The offsets are there when it came from text. */
export type Tree = {
    offset?: number;
    keyOffset?: number;
} & ({
    kind: "scalar";
    value: unknown;
    written?: string;
} | {
    kind: "list";
    items: Tree[];
} | {
    kind: "map";
    entries: Map<string, Tree>;
});
/** Input that cannot be read any further. */
export declare class Unreadable extends Error {
    readonly code: "syntax" | "limit";
    readonly offset: number;
    constructor(code: "syntax" | "limit", message: string, offset?: number);
}
export declare function tooDeep(offset?: number): Unreadable;
/** Counts what a tree costs while it is built, so that a few lines of aliases cannot fill the memory. */
export declare class Budget {
    private values;
    private characters;
    spend(depth: number, text: unknown, offset?: number): void;
}
/** The tree of a value that the caller parsed or built. */
export declare function treeOf(value: unknown, budget?: Budget, depth?: number): Tree;
/** Where a path, or its nearest written parent, starts: at the value when it is a scalar, else at its key. */
export declare function offsetOf(root: Tree, path: ManifestPath, ofKey?: boolean): number;
