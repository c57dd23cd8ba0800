import type { RunContext } from "../../../context.js";
import type { Exit } from "../../../host/programs.js";
import { type Layout } from "../../../providers/layout.js";
import type { Crash, ExecRequest, Instance, LogOptions, ResetOptions, Restart, Stack, SyncOutcome, SyncRequest } from "../../../providers/provider.js";
import type { Container } from "../engine/container-types.js";
import { Readiness } from "./readiness.js";
export interface ProjectHooks {
    refresh?: () => Promise<void>;
    beforeExec?: () => Promise<void>;
    /** The launch is over. `isSound`: no service was given up on. */
    onReady?: (isSound: boolean) => Promise<void>;
    /** Before a running container's graceful stop. */
    beforeStop?: (container: Container, signal: AbortSignal) => Promise<void>;
}
/** The stack that something else started as this Compose project. Its layout is read from the engine. */
export declare function openProject(context: RunContext, { provider, ...known }: {
    provider: string;
    project: string;
} & Pick<Layout, "ports" | "reported">): Promise<Stack>;
export declare function attachProject(context: RunContext, layout: Layout, hooks?: ProjectHooks): Promise<Stack>;
export declare class ProjectStack implements Stack {
    private readonly context;
    readonly layout: Layout;
    private readonly readiness;
    private readonly hooks;
    private readonly watch;
    private readonly crashCount;
    /** Those that `ready` waited for. */
    private awaited;
    private aheadMs;
    constructor(context: RunContext, layout: Layout, readiness: Readiness, hooks: ProjectHooks);
    ready({ timeoutMs, everyService, fromHost }: Parameters<Stack["ready"]>[0]): Promise<void>;
    assertAlive(): Promise<void>;
    watchCrashes({ justReady }: {
        justReady: boolean;
    }): Promise<void>;
    crashes(): Promise<Crash[]>;
    observe(service: string): Promise<Instance[]>;
    logs(service: string, options?: LogOptions): AsyncGenerator<Uint8Array>;
    fetchFiles(service: string, wanted: {
        globs: string[];
        into: string;
    }): Promise<void>;
    exec(service: string, request: ExecRequest): Promise<Exit>;
    refresh(): Promise<void>;
    sync(service: string, request: SyncRequest): Promise<SyncOutcome>;
    restart(services: string[]): Promise<void>;
    saveData({ timeoutMs }: {
        timeoutMs: number;
    }): Promise<void>;
    reset(options: ResetOptions): Promise<Restart[]>;
    stop(signal: AbortSignal): Promise<void>;
    detach(): void;
    /** Zero when the time that asking takes explains the difference, as for an engine on this machine. */
    private engineAheadMs;
    /** A one-shot that has not run, since a checkpoint holds its work. */
    private wasSkipped;
    /** For work that stops and replaces containers. */
    private restarting;
    /** What a script starts besides, it looks after itself. */
    private own;
    private started;
}
