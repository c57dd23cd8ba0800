/** After an interrupt, how long platforms and teardown commands are waited for. The watchdog does the rest. */
export declare const CLEAN_UP_MS = 3800;
export declare class Interrupt extends Error {
    readonly signal: NodeJS.Signals;
    constructor(signal: NodeJS.Signals);
}
/**
 * Aborted by SIGINT, SIGTERM or SIGHUP. From the first call on, those no longer end the process: the caller cleans
 * up and exits. A second SIGINT or SIGTERM ends it at once, and leaves the clean-up to the watchdog.
 */
export declare function interruptSignal(): AbortSignal;
/** Holds SIGINT back until the returned function is called. With `deliver`, one that came meanwhile then interrupts. */
export declare function deferInterrupts(): (options: {
    deliver: boolean;
}) => void;
/** Aborted this long after `signal` is, or after now if it already is. */
export declare function abortsAfter(signal: AbortSignal, ms: number): AbortSignal;
