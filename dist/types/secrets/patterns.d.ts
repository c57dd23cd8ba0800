import { type Match, type Pattern } from "./trie.js";
export declare const SHORTEST_PATTERN = 4;
export interface Scan<Tag> {
    /** By start. They may overlap. */
    matches: Match<Tag>[];
    /** A match may yet start at or after this offset, once more bytes have come. */
    settled: number;
}
/**
 * Finds any of a growing set of byte strings. Four bytes in every `stride` are looked up in a bit filter of the
 * patterns' heads, and only the places just before a hit are tried in the trie. So adding a pattern rebuilds
 * nothing, and ordinary text costs one look-up per stride however many patterns there are.
 */
export declare class Patterns<Tag> {
    private readonly trie;
    private readonly filter;
    private stride;
    /** The place of these bytes, which are at least `SHORTEST_PATTERN` long. */
    entry(bytes: Buffer): {
        pattern?: Pattern<Tag>;
    };
    /** The matches that start at or after `from`. `more` says that the bytes go on in a later scan. */
    scan(bytes: Buffer, from: number, more: boolean): Scan<Tag>;
    private nextHit;
    /** Each pattern's first four bytes are in the filter once more, inverted. That spares most tries when it fills up. */
    private mayStart;
}
