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
    /** For a value read from a CSV cell, that cell's text. */
    cell?: string;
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
export type MapTree = Extract<Tree, {
    kind: "map";
}>;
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
/** The tree of a value that the caller parsed or built. In data, `{"slot": null}` is no placeholder that YAML misread. */
export declare function treeOf(value: unknown, budget?: Budget, { isData, depth }?: {
    isData?: boolean | undefined;
    depth?: number | undefined;
}): Tree;
/** Where a path, or its nearest written parent, starts. */
export declare function offsetOf(root: Tree, path: ManifestPath): number | undefined;
/** At the value when it is a scalar or a cell, else at its key. */
export declare function startOf(tree: Tree): number | undefined;
export declare function childOf(tree: Tree | undefined, key: string | number): Tree | undefined;
export declare function childrenOf(tree: Tree): Iterable<Tree>;
export declare function itemsOf(tree: Tree | undefined): Tree[];
/** A scalar where text is meant, so that `1.10` stays as it was written. */
export declare function textOf(tree: Tree | undefined): string | undefined;
export declare function plainValue(tree: Tree): unknown;
/** A copy with these entries set, or removed where they are undefined. */
export declare function withEntries(map: MapTree, changes: Record<string, Tree | undefined>): MapTree;
