/**
 * How long to rest between two looks. Looking competes for the CPU with the very service that is awaited,
 * so the rest grows with what the last look cost and with how long the wait has lasted.
 */
export declare function restMs(costMs: number, waitedMs: number): number;
/** Times the looks of one wait. */
export declare class Pace {
    private readonly began;
    private costMs;
    get waitedMs(): number;
    readonly restMs: () => number;
    time<T>(look: Promise<T>): Promise<T>;
}
