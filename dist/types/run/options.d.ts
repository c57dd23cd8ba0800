import type { ForegroundCommand } from "../actions/call.js";
import type { JobCache } from "../context.js";
import type { Times } from "../gate/decision/deal.js";
import type { ProviderDeclaration } from "../providers/declaration.js";
import type { RunClass, RunEvent } from "../result/schema.js";
export interface RunOptions {
    profile?: string;
    slot?: string;
    workdir?: string;
    runClass?: RunClass;
    commit?: string;
    branch?: string;
    params?: Record<string, string>;
    /** Globs over action names, or `ACTION > CASE`. */
    only?: string[];
    tags?: string[];
    /** Only the actions with `needsStack: false`. */
    noStack?: boolean;
    /** `index` counts from 1. */
    shard?: {
        index: number;
        total: number;
    };
    concurrency?: number;
    /** Under `launch.checkpoint`: restore none, and save a new one. */
    fresh?: boolean;
    /** Leave the stack up when the run does not pass. */
    keep?: boolean;
    /** Aborting it interrupts the run, which still cleans up and returns its result. */
    signal?: AbortSignal;
    onEvent?: (event: RunEvent) => void;
    /** Default: this process's. */
    env?: NodeJS.ProcessEnv;
}
/** What only the pipeline asks of a run. */
export interface AttemptOptions extends RunOptions {
    /** In place of the manifest's actions. */
    command?: ForegroundCommand;
    /** A retry: runs the selected actions up to the last of these, and records only these. */
    retry?: string[];
    /** By action, the only cases that are needed of it. It runs whole unless its `rerun` can run just these. */
    cases?: Record<string, string[]>;
    /** By which shards are dealt. */
    times?: Times;
    /** In place of `<src>/.testenv/runs`. */
    runsFolder?: string;
    /** The `src` of the user's own checkout, when this run is of a temporary one. */
    origin?: string;
    /** For a run that another process started: the outside providers that this one has. */
    providers?: readonly ProviderDeclaration[];
    /** For a stack with no manifest to say which ports matter. */
    awaitEveryService?: boolean;
    /** The caller's own code may dial any published port. */
    dialsFromHost?: boolean;
    /** One of the actions resets, so the data has to be saved. */
    resets?: boolean;
    /** The caller may ask for a reset later, so the data is saved if it can be. */
    mayReset?: boolean;
    /** How long a kept stack stays. Default: 8 hours. */
    keepMinutes?: number;
    /** For a relaunch: by placeholder key, the ports that the stack had. */
    formerPorts?: Record<string, number>;
    /** Files that the entry writes for this run, which the search of live data must not take for a leak. */
    ownFiles?: string[];
    /** Keeps build layers and checkpoints between jobs. */
    cache?: JobCache;
    /** For the process that takes over the guards of `up`: the name of their sockets. */
    socketName?: string;
    /** Told the scratch folder before anything is made: `releaseScratch` needs no more to clean up. */
    onScratch?: (scratch: string) => void;
}
