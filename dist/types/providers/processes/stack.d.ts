import type { HostContext } from "../../context.js";
import type { Exit } from "../../host/programs.js";
import type { Layout } from "../layout.js";
import type { Crash, ExecRequest, Instance, LogOptions, Stack } from "../provider.js";
/** In the private scratch folder, since the log is not redacted until it is read. */
export declare function filesOf({ place }: HostContext, name: string): Record<"log" | "exitCode" | "oomKills" | "again" | "hold", string>;
/** How many processes Linux has killed for memory since it started. */
export declare function oomKills(): string;
/** Host processes. All that it knows is in files and the process table, so any process can hold it. */
export declare class ProcessStack implements Stack {
    private readonly context;
    readonly layout: Layout;
    constructor(context: HostContext, layout: Layout);
    ready({ timeoutMs }: {
        timeoutMs: number;
    }): Promise<void>;
    assertAlive(): Promise<void>;
    crashes(): Promise<Crash[]>;
    observe(service: string): Promise<Instance[]>;
    logs(service: string, options?: LogOptions): AsyncIterable<Uint8Array>;
    exec(service: string, { argv: [file, ...args], env, cwd, collect, terminal, ...rest }: ExecRequest): Promise<Exit>;
    restart(services: string[]): Promise<void>;
    stop(): Promise<void>;
    refresh(): Promise<void>;
    detach(): void;
    private awaitExit;
    private awaitListening;
    private instance;
    private failure;
}
