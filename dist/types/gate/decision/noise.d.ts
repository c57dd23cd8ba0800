export declare const TIMESTAMP: RegExp;
export declare const EPOCH_TIME: RegExp;
/** Masks times, durations, ids and ports. `values` receives those that could also be what a test is about. */
export declare function maskNoise(text: string, values?: string[]): string;
