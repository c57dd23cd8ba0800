import type { RunInfo } from "../context.js";
import type { Program } from "../host/programs.js";
/** Stands between a user's command on the host and something that the run does not own. */
export interface Guard {
    /** The program as it must be started. Throws a `Failure`, with the ways out, when it cannot be guarded. */
    wrap(program: Program): Promise<Program>;
    /** What is in force for a command that starts now, in a phrase; undefined when nothing needs this guard. */
    describe(): Promise<string | undefined>;
    /** Takes up the ports and listeners that have appeared since it last looked. */
    sync?(): Promise<void>;
    /** Starts, beside the launch, what the first command would wait for. */
    warmUp?(): void;
    /** Why it has not stood before every command that was given to it, if so. */
    lapse?(): string | undefined;
    /** Ends what this process serves. */
    close(): Promise<void>;
}
export interface GuardOptions {
    /** Tells this process's sockets from those of the run's other processes. */
    socketName: string;
    /** Calls `sync` of every guard. */
    syncPorts(): Promise<void>;
    /** Claims the slot and its ports, in a run that was to need no stack. */
    claim(): Promise<void>;
}
/** Fails the check `hostCommandsIsolated`. It goes through a file, since a kept stack's guard is another process. */
export declare function noteRefusal({ place, journal, redactor }: RunInfo, message: string): void;
/** The refusals that no check has reported yet. */
export declare function takeRefusals({ place }: RunInfo): string[];
