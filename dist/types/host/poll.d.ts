export interface PollOptions {
    /** Between two tries. A function is given the time waited so far and the number of pauses before this one. */
    pauseMs: number | ((waitedMs: number, pauses: number) => number);
    /** Default: for ever. */
    timeoutMs?: number;
    /** Aborting it makes the loop throw. */
    signal?: AbortSignal;
}
/**
 * Paces a `for await` loop: one try at once, one after each pause, and a last one when the time is up.
 * Leave the loop on success. The code after it runs on a timeout.
 */
export declare function poll({ pauseMs, timeoutMs, signal, }: PollOptions): AsyncGenerator<void>;
/** False when the time is up before `holds` says true. */
export declare function eventually(holds: () => Promise<boolean> | boolean, options: PollOptions): Promise<boolean>;
