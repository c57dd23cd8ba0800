import type { HostContext, RunContext } from "../context.js";
import { Failure } from "../errors.js";
import type { Exit, OutputSink } from "../host/programs.js";
import type { Change, Refusal } from "../isolation/outcome.js";
import type { SeparationCheck } from "../isolation/overlap.js";
import type { Guard, GuardOptions } from "../platforms/guard.js";
import type { Forecast } from "../result/forecast.js";
import type { Finding } from "../result/schema.js";
import type { ProviderDeclaration } from "./declaration.js";
import type { Layout } from "./layout.js";
/** One way to start a stack. Removal is not a provider's job: `release` works from labels and the record. */
export interface Provider<Settings = unknown> extends ProviderDeclaration<Settings> {
    /** Works out what a launch would do, after setup's steps. Makes nothing on the platform. */
    plan(context: RunContext): Promise<Plan>;
    /** The handle of a stack that another process launched. */
    attach(context: RunContext, layout: Layout): Promise<Stack>;
    /** For a kept stack: a hash of each part of its settings as the files give them now, to compare with `Sources`. */
    settings?(context: RunContext, layout: Layout): Promise<Record<string, string> | undefined>;
    /** Gives some services of a kept stack new images or settings, and keeps its data. Without it, the stack is relaunched. */
    update?(context: RunContext, layout: Layout, request: UpdateRequest): Promise<Updated>;
    /** Wraps each command on the host, within the network's guard and around the platform's. */
    guard?(context: RunContext, options: GuardOptions): Promise<Guard>;
    /** For `init`: the stack that it could launch from a repo's files, if any. */
    discover?(context: DiscoveryContext): Promise<Discovered | undefined>;
}
/** Lists of services. */
export interface UpdateRequest {
    /** Files of their images have changed. */
    rebuild: string[];
    /** They are new, or their settings have changed. */
    reconfigure: string[];
    /** To be built, and replaced if that gives another image. */
    build: string[];
    /** To start over in their turn among the others. */
    restart: string[];
}
export interface Updated {
    layout: Layout;
    sources: Sources;
    /** The services that have nothing left of what `Stack.sync` gave them. */
    replaced: string[];
    /** All that started over. `ready` follows. */
    started: string[];
}
export type DiscoveryContext = Pick<HostContext, "programs" | "environment"> & {
    folder: string;
};
export interface Discovered {
    /** What is to stand under its key of `launch`, and the comment above that. */
    settings: Record<string, unknown>;
    about: string;
    /** `health` is a request that a service's own settings expect to succeed. */
    services: {
        name: string;
        ports: number[];
        health?: {
            port: number;
            path: string;
        };
    }[];
    /** A command that fails when a service has, for a stack in which none can be asked anything. */
    fallback: string;
    /** Lines of YAML that give a GitHub job the platform. */
    workflowSteps: string[];
    notes: string[];
}
export interface LaunchOptions {
    readyTimeoutMs: number;
    /** Restore no checkpoint. */
    fresh?: boolean;
    /** The stack's data may be reset later. */
    mayReset?: boolean;
    /** A stack that fails stays up, to be looked into. */
    keep?: boolean;
}
export interface Plan {
    project: string;
    changes: Change[];
    /** Any of these fails setup, and `launch` is never called. */
    refusals: Refusal[];
    /** What comparing the plan with the machine found, for setup's isolation checks. A missing key does not apply. */
    separation: Partial<Record<SeparationCheck, Finding>>;
    /** The names that the compose files give their own project, by which the live stack is found. */
    ownProjects: string[];
    /** The isolated compose model. It holds secrets: redact it before showing it, and never keep it. */
    compose?: unknown;
    /** What it would create, for a provider that has no compose model. The same holds for its secrets. */
    objects?: unknown[];
    /**
     * Starts every service, waiting only for what others depend on. Throws a `Failure` when the stack is at fault.
     * Pulls and builds come before the clock of `readyTimeoutMs` starts. It puts a first `layout` on record early, so
     * that what did start can be attached to when it throws.
     */
    launch(options: LaunchOptions): Promise<Stack>;
    /** Under `launch.checkpoint`, what the launch would do about it. */
    forecast?(): Promise<Forecast>;
    /** What the launched stack was made of, asked when it is kept. Default: every file of the repo is built into it. */
    sources?(layout: Layout): Promise<Sources | undefined>;
}
/** Plain data, by which `test` tells what a changed file means for a kept stack. Paths are absolute. */
export interface Sources {
    /** What a service reads from the host, and sees anew after `Stack.restart`. */
    mounted: {
        service: string;
        path: string;
    }[];
    builtIn: BuiltIn[];
    /** The user's word on how a service takes up a file, in place of a restart or a rebuild. */
    watched?: WatchRule[];
    /** By one-shot, all the services that it waits for. */
    oneShots?: Record<string, string[]>;
    /** See `Provider.settings`. */
    settings?: Record<string, string>;
    /** Where the settings come from. Those in the repo need not be listed. */
    settingFiles?: string[];
}
/** An entry of Compose's `develop.watch`. */
export interface WatchRule {
    service: string;
    action: "sync" | "sync+restart" | "sync+exec" | "restart" | "rebuild";
    path: string;
    /** Globs from `path`, as `BuiltIn.ignore`. */
    ignore?: string[];
    include?: string[];
    /** The service's build context, with what a build leaves out of it. */
    context?: Pick<BuiltIn, "path" | "ignore">;
    /** Where `path` is in the service. */
    target?: string;
    command?: SyncRequest["command"];
}
export interface SyncRequest {
    files: {
        path: string;
        target: string;
    }[];
    /** Runs once they are there, and has the service take them up. */
    command?: Pick<ExecRequest, "argv" | "env" | "cwd"> & {
        user?: string;
    };
}
/** What it still takes for the service to run on the files. */
export type SyncOutcome = "current" | "restart" | "rebuild";
/** Files that no restart would take up. */
export interface BuiltIn {
    /** Such as "the image of api". */
    into: string;
    /** The one whose rebuild takes them up. Without it, only a new launch does. */
    service?: string;
    /** A file or a folder. */
    path: string;
    /** Globs from `path`, of which the last that matches a file or one of its folders decides. `!` takes back in. */
    ignore?: string[];
}
export type { Change, Refusal, SeparationCheck };
/** One failure that tells of them all. */
export declare function refusalFailure(refusals: Refusal[]): Failure;
export interface Stack {
    readonly layout: Layout;
    /**
     * Resolves when health checks pass, one-shots have exited 0 and the ports that the manifest addresses really
     * answer. Throws a `Failure` that blames the service when one dies or the time is up.
     */
    ready(options: ReadyOptions): Promise<void>;
    /** Throws the `Failure` of a service that has died since, so that probes stop waiting for it. */
    assertAlive(): Promise<void>;
    /** The tests begin, and crashes count from here. With `justReady`, those that a restart has made good do not. */
    watchCrashes?(options: {
        justReady: boolean;
    }): Promise<void>;
    /** What has crashed since, and was not stopped on purpose. Default: the exit codes that `observe` gives. */
    crashes?(): Promise<Crash[]>;
    /** What runs under this name now; empty when nothing does. Rejects when it could not look. */
    observe(service: string): Promise<Instance[]>;
    /** A service's output, unredacted. */
    logs(service: string, options?: LogOptions): AsyncIterable<Uint8Array>;
    /** Runs a program in the service's container, or in a one-off one. For a host process, beside it. */
    exec(service: string, request: ExecRequest): Promise<Exit>;
    /** Fetches files as `ExecRequest.collect` does, after `stop` too. Default: by a command that does nothing. */
    fetchFiles?(service: string, wanted: {
        globs: string[];
        into: string;
    }): Promise<void>;
    /** Brings the copies of binds up to date. */
    refresh(): Promise<void>;
    /** Copies files into a service. Without it, the service is rebuilt. */
    sync?(service: string, request: SyncRequest): Promise<SyncOutcome>;
    /** Starts these services over, one-shots too. `ready` follows. Throws a `StaleStackError` when it cannot. */
    restart?(services: string[]): Promise<void>;
    /** Saves the data of a stack that is ready, for `reset` in this process or another. */
    saveData?(options: {
        timeoutMs: number;
    }): Promise<void>;
    /** Puts the saved data back, on the same ports, and resolves when the services answer again. No end that it causes is a crash. */
    reset?(options: ResetOptions): Promise<Restart[]>;
    /** Before logs are saved and the stack is removed: a graceful stop where one was asked for, and last events. */
    stop(signal: AbortSignal): Promise<void>;
    /** Lets go of streams and timers. The stack itself stays. */
    detach(): void;
}
export interface ResetOptions {
    /** For each wait. */
    timeoutMs: number;
    /** Runs `connection.steps` again, for a service whose memory they had filled. */
    repeatSteps(): Promise<void>;
}
export interface Restart {
    service: string;
    /** Such as "it exited". Empty for a store, which is restarted as a matter of course. */
    why: string;
}
export interface Crash {
    service: string;
    /** Follows the service's name, and is the same for the same crash: "exited with code 1". */
    how: string;
    /** For one that was restarted: when it crashed, in seconds since the epoch. */
    at?: number;
}
export interface ReadyOptions {
    timeoutMs: number;
    /** Also wait for the first TCP port of every service, addressed or not. */
    everyService?: boolean;
    /** Commands on the host may dial any published port, so a service that has one is given time to listen. */
    fromHost?: boolean;
}
export interface Instance {
    /** A container's id, or a process's. */
    id: string;
    name: string;
    /** `created`, `running`, `restarting`, `paused` or `exited`. */
    status: string;
    health?: "starting" | "healthy" | "unhealthy";
    exitCode?: number;
    outOfMemory?: boolean;
    /** The slot in its ownership marker, where it has one. */
    slot?: string;
}
export interface LogOptions {
    /** Only the last lines. */
    tail?: number;
    /** Leave out what was written before then, as far as can be told. In seconds since the epoch, on this machine's clock. */
    since?: number;
    /** Only what was written by then, in seconds since the epoch. */
    until?: number;
    follow?: boolean;
    signal?: AbortSignal;
}
/** The user's terminal, for a program that is to have one. */
export interface Terminal {
    size(): {
        rows: number;
        columns: number;
    };
    onResize(listener: () => void): void;
    /** From this call on every key is the program's, Ctrl-C too. */
    keys(): NodeJS.ReadableStream;
}
export interface ExecRequest {
    argv: string[];
    env?: Record<string, string>;
    cwd?: string;
    input?: NodeJS.ReadableStream;
    /** In place of `input`. All output then comes as stdout. */
    terminal?: Terminal;
    timeoutMs?: number;
    signal?: AbortSignal;
    onOutput?: OutputSink;
    /**
     * Files to fetch once the program has ended, from where it ran. Each match is written under `into` at its path
     * from the working folder (an absolute glob: from the root), with its modification time. `!GLOB` takes files out of
     * what the globs before it match. Of the files that `reports` match, an old time says that the command did not write one.
     */
    collect?: {
        globs: string[];
        reports?: string[];
        into: string;
    };
}
