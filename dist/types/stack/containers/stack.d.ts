import type { Container } from "../../docker/container-types.js";
import type { Exit } from "../../host/programs.js";
import type { RunContext } from "../context.js";
import type { ExecRequest, Instance, Layout, LogOptions, ProviderName, Stack } from "../provider.js";
import { Readiness } from "./readiness.js";
export interface ProjectHooks {
    refresh?: () => Promise<void>;
    /** Before a running container's graceful stop. */
    beforeStop?: (container: Container) => Promise<void>;
}
/** The stack that something else started as this Compose project. Its layout is read from the engine. */
export declare function openProject(context: RunContext, { provider, ...known }: {
    provider: ProviderName;
    project: string;
} & Pick<Layout, "ports" | "reported">): Promise<Stack>;
export declare function attachProject(context: RunContext, layout: Layout, hooks?: ProjectHooks): Promise<Stack>;
export declare class ProjectStack implements Stack {
    private readonly context;
    readonly layout: Layout;
    private readonly readiness;
    private readonly hooks;
    private readonly watch;
    /** Those that `ready` waited for. */
    private awaited;
    constructor(context: RunContext, layout: Layout, readiness: Readiness, hooks: ProjectHooks);
    ready({ timeoutMs, everyService }: Parameters<Stack["ready"]>[0]): Promise<void>;
    assertAlive(): Promise<void>;
    observe(service: string): Promise<Instance[]>;
    logs(service: string, options?: LogOptions): AsyncGenerator<Uint8Array>;
    exec(service: string, request: ExecRequest): Promise<Exit>;
    refresh(): Promise<void>;
    stop(): Promise<void>;
    detach(): void;
    private reportCrashes;
    private containers;
    private started;
}
