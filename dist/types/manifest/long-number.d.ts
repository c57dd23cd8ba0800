/** A JSON number that a double would round, such as a 64-bit id. It keeps its digits. */
export declare class LongNumber {
    readonly digits: string;
    constructor(digits: string);
    toString(): string;
    /** Text, for a writer that knows no better. `writeJson` writes the number. */
    toJSON(): string;
}
/** Reads a number as JSON writes it. */
export declare function readNumber(written: string): number | LongNumber;
export declare function isNumber(value: unknown): value is number | LongNumber;
/** A number, or one that is sent as text, as decimals and ids often are. */
export declare function numberIn(value: unknown): number | LongNumber | undefined;
/** Negative, zero or positive. A long fraction is compared with a double as a double. */
export declare function compareNumbers(one: number | LongNumber, other: number | LongNumber): number;
/** `JSON.parse` that rounds nothing. Node 20 does not show a reviver the source text, hence the marks. */
export declare function readJson(text: string): unknown;
/** `JSON.stringify` that writes a `LongNumber` as the number it is. */
export declare function writeJson(value: unknown, indent?: number): string | undefined;
