/** The same order on every machine. `localeCompare` would also take 6 ms to load its tables. */
export declare function compareText(a: string, b: string): number;
