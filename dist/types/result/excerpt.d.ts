/** Marks for what is left out come on top. */
export interface Room {
    lines: number;
    characters: number;
}
/** Whether a log or output holds an error or a stack trace. */
export declare function tellsOfFault(text: string): boolean;
/**
 * What fits of a failing program's output. The cause may be above the trace, below it or long before the end. So
 * traces are folded, and if that is not enough, the end shares the room with the last complaints.
 */
export declare function excerpt(text: string, room: Room): string;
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
