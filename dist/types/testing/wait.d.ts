export interface WaitOptions {
    /** Default: 5000. */
    timeoutMs?: number;
    /** Default: 50. */
    intervalMs?: number;
    message?: string;
}
/** Resolves to the predicate's first truthy value. One that throws is asked again; one that hangs still times out. */
export declare function waitFor<T>(predicate: () => T | Promise<T>, options?: WaitOptions): Promise<NonNullable<T>>;
