/** An array's length, else a numeric `count` or `total`, else the only array field's length. A number is itself. */
export declare function countOf(value: unknown): number | undefined;
