declare const CODES: {
    readonly bold: readonly [1, 22];
    readonly dim: readonly [2, 22];
    readonly red: readonly [31, 39];
    readonly green: readonly [32, 39];
    readonly yellow: readonly [33, 39];
};
export type Palette = Record<keyof typeof CODES, (text: string) => string>;
export declare function palette(color: boolean): Palette;
/** Foreign text without what would move the cursor or recolour the terminal. */
export declare function plain(text: string): string;
export declare function statusMark(status: string, paint: Palette): string;
export declare function duration(ms: number): string;
export {};
