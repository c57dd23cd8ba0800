import type { PortLeases } from "./host/ports.js";
import type { Exit, OutputSink, Program, Programs } from "./host/programs.js";
import type { SecretFinder } from "./host/secret-finder.js";
import type { LoadedManifest } from "./manifest/loaded.js";
import type { Scope } from "./manifest/template.js";
import type { Ledger, RunPaths } from "./ownership/record.js";
import type { Connections } from "./platforms/connections.js";
import type { LiveStack } from "./platforms/live.js";
import type { Journal } from "./result/journal.js";
import type { Redactor } from "./secrets/redactor.js";
/** Who a run is, and where it reports. Take the smallest of these contexts that will do. */
export interface RunInfo {
    readonly loaded: LoadedManifest;
    readonly place: RunPaths;
    /** Placeholders. Ports come from the stack once it is launched, and from `namedPorts` until then. */
    readonly scope: Scope;
    readonly journal: Journal;
    readonly redactor: Redactor;
    /** Tell it of whatever settings the stack is given, so that the secrets among them are redacted. */
    readonly secrets: SecretFinder;
    /** Aborted when the work that this context was given for has to end: on an interrupt, or in teardown a moment later. */
    readonly signal: AbortSignal;
    /** Under the gate, a crash ends the launch only if something waits for that service. Else it is a failed test. */
    readonly outlastsCrashes: boolean;
    /** The whole environment of a host command: the caller's less the Action's inputs and tokens, and `variables()`. */
    environment(): Readonly<Record<string, string>>;
}
/** For code that starts programs on this machine. */
export interface HostContext extends RunInfo {
    /** Starts host programs in process groups that release ends. */
    readonly programs: Programs;
    /** Every program of the user's is wrapped by these before it starts. */
    readonly guards: CommandGuards;
    /** `TESTENV_SLOT`, `TESTENV_PORT_API` and so on. */
    variables(): Record<string, string>;
    /** A command of the manifest as a program to start, with its placeholders filled. */
    program(command: ShellCommand, options?: Pick<ShellOptions, "scope">): Program;
    /** Runs a command of the manifest on the host, filling its placeholders. Output reaches `onOutput` unredacted. */
    shell(command: ShellCommand, options?: ShellOptions): Promise<Exit>;
}
/** For code that makes things on a platform, or looks at what is there. */
export interface PlatformContext extends RunInfo {
    /** Write down here whatever release must undo and cannot find by label, before making it. */
    readonly ledger: Ledger;
    /** The labels of everything that the run makes on the engine. */
    readonly labels: Readonly<Record<string, string>>;
    /** This process's clients of the platforms. */
    readonly connections: Connections;
    readonly cache?: JobCache;
}
/** Folders that a CI service keeps between jobs. Pull requests can read them. A failure is a miss, and never throws. */
export interface JobCache {
    /** Who reads what this job saves: later jobs of the same change, or all that build on the branch. */
    readonly savesFor?: "change" | "branch";
    /** The newest entry whose name is the first of these, or starts with it and a dash; else the second, and so on. */
    restore(names: string[]): Promise<CacheEntry | undefined>;
    /** Has `fill` write an entry, once for each name, where this job may save. It resolves to false to save nothing. */
    save(name: string, fill: (folder: string) => Promise<boolean>): Promise<void>;
}
export interface CacheEntry {
    name: string;
    folder: string;
}
/** All that one run hands to its providers. */
export interface RunContext extends HostContext, PlatformContext {
    /**
     * A leased port for each port placeholder that the manifest names, by key: `api` for `{api_port}`, `db_5432`
     * for `{db_5432_port}`. Leased before setup, so that steps and compose settings can name them.
     */
    readonly namedPorts: ReadonlyMap<string, number>;
    readonly ports: PortLeases;
    /** Looks for the live stack now. */
    findLive(): Promise<LiveStack>;
}
export interface CommandGuards {
    readonly started: {
        guarded: number;
        unguarded: number;
    };
    wrap(program: Program, options?: {
        isolate?: boolean;
    }): Promise<Program>;
    /** What is in force, a phrase for each guard. */
    describe(): Promise<string[]>;
    /** Why a guard has not stood before every command that was given to it. */
    lapses(): Promise<string[]>;
    /** Has running programs follow the ports that the record has gained. */
    syncPorts(): Promise<void>;
}
export interface ShellCommand {
    run: string;
    isolate?: boolean;
    env?: Record<string, string>;
    cwd?: string;
}
export interface ShellOptions {
    /** In place of the context's, to add the values of earlier steps. */
    scope?: Scope;
    timeoutMs?: number;
    onOutput?: OutputSink;
}
