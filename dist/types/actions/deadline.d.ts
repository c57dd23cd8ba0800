/** One call's time limit. An AbortSignal would do, but making one costs as much as a local request. */
export declare class Deadline {
    private readonly at;
    private readonly listeners;
    private reason;
    constructor(timeoutMs: number);
    get leftMs(): number;
    /** Calls back when the call is given up, and at once if it has been. */
    onOver(listener: (reason: Error) => void): void;
    throwIfOver(): void;
    giveUp(reason: Error): void;
}
/** Rejects at once when the time is up or the run is interrupted, even if `work` ignores its deadline. */
export declare function withDeadline<T>(interrupt: AbortSignal, timeoutMs: number, work: (deadline: Deadline) => Promise<T>): Promise<T>;
export declare function inSeconds(ms: number): string;
