/** Looks for texts in a stream, across the edges of its chunks. */
export declare class Search {
    private readonly missing;
    private readonly overlap;
    private edge;
    constructor(needles: readonly string[]);
    push(chunk: Buffer): void;
    found(needle: string): boolean;
}
