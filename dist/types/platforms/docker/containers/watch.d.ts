import type { RunInfo } from "../../../context.js";
import type { Container } from "../engine/container-types.js";
import { type Engine } from "../engine/engine.js";
export interface Death {
    exitCode: number;
    /** In seconds since the epoch. */
    at: number;
    /** `stop`: it was stopped or killed through the engine. `exec`: a command had just run in it. */
    after?: "stop" | "exec";
}
/** The state of a project's containers, kept current by the engine's events. */
export declare class Watch {
    private readonly context;
    readonly engine: Engine;
    readonly project: string;
    /** Aborted when the run is interrupted, the events break off, or the watch is closed. */
    readonly signal: AbortSignal;
    onDeath: (id: string) => void;
    /** By container, each end that was heard of. */
    readonly deaths: Map<string, Death[]>;
    private readonly stopped;
    private readonly madeAt;
    private readonly lastStart;
    private readonly lastExec;
    private readonly restarts;
    private readonly closing;
    private readonly looks;
    private readonly starved;
    private stopListening;
    private listeningSince;
    /** The last listing, until an event tells of a container more or less. */
    private listing;
    constructor(context: RunInfo, engine: Engine, project: string);
    /** Follows events from now on, which keeps the process alive. Resolves to the function that ends that. */
    listen(): Promise<() => void>;
    /** As `serviceContainers`. The containerd store takes longer to list a container than to inspect three. */
    containers(service?: string): Promise<Container[]>;
    /** `containers`, for a change whose event may still be on its way. */
    listAnew(): Promise<Container[]>;
    /** Whether it is on the host's network or another container's, or another is on its own. */
    sharesNetwork({ Id, Name, HostConfig }: Container): Promise<boolean>;
    /** The container now, then after each change, and after each `pauseMs()` without one. */
    follow(known: Container, signal?: AbortSignal, pauseMs?: () => number): AsyncGenerator<Container, never>;
    /** Undefined once it has been removed. */
    current(id: string): Promise<Container | undefined>;
    /** For a change whose event may still be on its way. */
    outdate(id: string): void;
    /** Resolves once `deaths` has each end that these states show. Only its event tells a crash from a stop. */
    hearDeaths(containers: Container[]): Promise<void>;
    /** On the engine's clock. Zero when none was heard of. */
    lastDeathMs(id: string): number;
    /** How long its program has run at least. `StartedAt` is from before the runtime's work, seconds on a busy machine. */
    upMs({ Id, State }: Container): number;
    /** The engine's own flag can be late, and a restart clears it. */
    ranOutOfMemory(container: Container): boolean;
    /** Where the engine does not tell, any container with a limit may have been, unless it was stopped. */
    wasStarved({ Id, HostConfig }: Container): boolean;
    /** Whether it has ended, and a wait should not count on its coming back. */
    isOver(container: Container): boolean;
    /** `restart: always` became on-failure, so that no test stack comes back after a reboot. This does the rest of it. */
    restartIfDue(id: string): Promise<void>;
    close(): void;
    /** Undefined unless events vouch for it. Podman's may come a second late. */
    private lastListing;
    private isDueToRestart;
    private noteDeath;
    private look;
    private take;
}
