import type { Container } from "../../docker/container-types.js";
import { type Engine } from "../../docker/engine.js";
import type { RunContext } from "../context.js";
/** The state of a project's containers, kept current by the engine's events. */
export declare class Watch {
    private readonly context;
    readonly engine: Engine;
    readonly project: string;
    /** Aborted when the run is interrupted, the events break off, or the watch is closed. */
    readonly signal: AbortSignal;
    onDeath: (id: string) => void;
    private readonly closing;
    private readonly looks;
    private readonly starved;
    private stopListening;
    constructor(context: RunContext, engine: Engine, project: string);
    /** Follows events from now on, which keeps the process alive. Resolves to the function that ends that. */
    listen(): Promise<() => void>;
    /** The container now, then after each change, and after each `pauseMs()` without one. */
    follow(known: Container, signal?: AbortSignal, pauseMs?: () => number): AsyncGenerator<Container, never>;
    /** Undefined once it has been removed. */
    current(id: string): Promise<Container | undefined>;
    /** For a change whose event may still be on its way. */
    outdate(id: string): void;
    /** The engine's own flag can be late, and a restart clears it. */
    ranOutOfMemory({ Id, State }: Container): boolean;
    close(): void;
    private look;
    private take;
}
