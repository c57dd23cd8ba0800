import type { Exit } from "../../host/programs.js";
import type { RunContext } from "../context.js";
import type { ExecRequest, Instance, Layout, LogOptions, Stack } from "../provider.js";
/** In the private scratch folder, since the log is not redacted until it is read. */
export declare function filesOf({ place }: RunContext, name: string): {
    log: string;
    exitCode: string;
};
/** Host processes. All that it knows is in files and the process table, so any process can hold it. */
export declare class ProcessStack implements Stack {
    private readonly context;
    readonly layout: Layout;
    constructor(context: RunContext, layout: Layout);
    ready({ timeoutMs }: {
        timeoutMs: number;
    }): Promise<void>;
    assertAlive(): Promise<void>;
    observe(service: string): Promise<Instance[]>;
    logs(service: string, options?: LogOptions): AsyncIterable<Uint8Array>;
    exec(service: string, { argv: [file, ...args], env, cwd, collect, ...rest }: ExecRequest): Promise<Exit>;
    stop(): Promise<void>;
    refresh(): Promise<void>;
    detach(): void;
    private awaitListening;
    private instance;
    private failure;
}
