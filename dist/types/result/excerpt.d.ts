export declare function lastLines(text: string, count: number): string;
/** The first `most` items, and a count of the rest. */
export declare function firstFew(items: readonly (string | number)[], most: number, separator?: string): string;
/** At least the last `size` bytes of what it is given. */
export declare class LastBytes {
    private readonly size;
    chunks: Buffer[];
    dropped: number;
    private length;
    constructor(size: number);
    add(chunk: Buffer): void;
}
