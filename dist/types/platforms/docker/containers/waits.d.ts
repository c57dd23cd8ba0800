import type { RunInfo } from "../../../context.js";
import type { Container } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";
/** Knows what is being waited for, so that it can say so meanwhile, and name the culprit when the time is up. */
export declare class Waits {
    private readonly context;
    private readonly engine;
    private readonly pending;
    private allowedUntil;
    /** Time that is not to count against the current `within`; endless while `uncounted` is at work. */
    private uncountedMs;
    private abandon;
    constructor(context: RunInfo, engine: Engine);
    track<T>(container: Container, goal: string, work: (report: (why: string) => void) => Promise<T>): Promise<T>;
    /** The default timeout never cuts a health check's own allowance short. One that the manifest sets does. */
    allow(ms: number): void;
    /** For work of our own, for which the stack is not to be found slow. */
    uncounted<T>(work: () => Promise<T>): Promise<T>;
    /** Ends the current `within` at once. */
    fail(error: unknown): void;
    /** The work, unless `fail` is called or the time is up first. The clock starts when `from` resolves. */
    within(timeoutMs: number, work: Promise<unknown>, from?: Promise<unknown>): Promise<void>;
    private overdue;
}
