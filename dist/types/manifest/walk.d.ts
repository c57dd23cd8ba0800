/** Keys from the manifest's root, such as `["phases", "test", "actions", 0]`. */
export type ManifestPath = readonly (string | number)[];
export interface Placed<Value> {
    value: Value;
    at: ManifestPath;
}
/** A map of a manifest that may be malformed. */
export type PlacedMap = Placed<Record<string, unknown>>;
/** Every string in a value, the keys of maps too, or those of them that match. */
export declare function stringsIn(root: unknown, matching?: RegExp): Placed<string>[];
/**
 * What stands at a dotted pattern, in which `*` is every item or entry.
 * It takes any value, so that a manifest can be audited even where its shape is wrong.
 */
export declare function select(root: unknown, pattern: string, at?: ManifestPath): Placed<unknown>[];
/** The same, below each of several places. A path is built only for what is found, since most searches find nothing. */
export declare function selectEach(roots: readonly Placed<unknown>[], pattern: string): Placed<unknown>[];
export declare function texts(found: Placed<unknown>[]): Placed<string>[];
export declare function maps(found: Placed<unknown>[]): PlacedMap[];
export declare function selectTexts(root: unknown, pattern: string, at?: ManifestPath): Placed<string>[];
export declare function selectMaps(root: unknown, pattern: string): PlacedMap[];
export declare function has(root: unknown, pattern: string): boolean;
export declare function keysAt(root: unknown, pattern: string): string[];
