import type { Patterns } from "./patterns.js";
export interface RedactingStream {
    /** Returns the redacted bytes that are safe to pass on so far. */
    push(chunk: Uint8Array): Buffer;
    end(): Buffer;
    /** The names of the declared secrets that were in the stream. */
    readonly found: ReadonlySet<string>;
}
/** What a match stands for. */
export interface Mask {
    replacement: Buffer;
    /** The declared secret that the match gives away, if it does. */
    reveals?: string;
    /** It may be in a test's name by chance, and a name must be the same in every run. */
    sparesNames?: boolean;
}
/** Holds back only the bytes that may be the start of a secret, so that followed logs stay prompt. */
export declare class MaskingStream implements RedactingStream {
    private readonly patterns;
    readonly found: Set<string>;
    /** The undecided bytes, after as many decided ones as a match may look back at. */
    private held;
    /** Offsets in `held`: where matches may still start, and how far it was passed on or masked. */
    private searched;
    private written;
    constructor(patterns: Patterns<Mask>);
    push(chunk: Uint8Array): Buffer;
    end(): Buffer;
    private mask;
}
