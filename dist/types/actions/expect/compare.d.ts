interface Difference {
    path: string;
    wanted: unknown;
    found?: unknown;
    /** There when the field is not. It looks at every other key, so ask only for what is shown. */
    hint?(): string;
    /** The field is not there, or what should hold fields is no object. */
    isLacking?: boolean;
}
/** An object may have more fields than are asked for, at any depth. An array has just the items asked for, in order. */
export declare function differences(wanted: unknown, found: unknown, path: string): Difference[];
export declare function isSame(one: unknown, other: unknown): boolean;
/** Such as a number and text, which differ whatever they hold. Null goes with any, and a long number with its digits. */
export declare function areOfTwoKinds(one: unknown, other: unknown): boolean;
/** An array's length, else a numeric `count` or `total`, else the only array field's length. A number is itself. */
export declare function countOf(value: unknown): number | undefined;
export {};
