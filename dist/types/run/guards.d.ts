import type { CommandGuards, RunContext } from "../context.js";
import type { Program } from "../host/programs.js";
/** The guards of one process of a run. None is loaded until a command needs them. */
export declare class Guards implements CommandGuards {
    private readonly contextUntil;
    readonly socketName: string;
    readonly started: {
        guarded: number;
        unguarded: number;
    };
    private opening;
    /** The guards outlast an interrupt, since teardown's commands need them. */
    private closing;
    /** `socketName` tells this process's sockets from those of the run's other processes. */
    constructor(contextUntil: (signal: AbortSignal) => RunContext, socketName?: string);
    wrap(program: Program, { isolate }?: {
        isolate?: boolean;
    }): Promise<Program>;
    describe(): Promise<string[]>;
    lapses(): Promise<string[]>;
    syncPorts(): Promise<void>;
    /** Starts what the first command would wait for. A failure here comes again, and is reported, when one starts. */
    warmUp(): void;
    close(): Promise<void>;
    private wrapInEach;
    /** In the order in which they wrap a program: the host's, which may change what is started, is outermost. */
    private open;
}
