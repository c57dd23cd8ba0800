import type { OwnedResources } from "./record.js";
export interface Watchdog {
    pid?: number;
    dismiss(): Promise<void>;
    /** Has it clean up now, as if this process had died. */
    handOver(): void;
}
/** The command that cleans up after the run in `scratch`, if it belongs to that process. */
export declare function watchdogCommand(scratch: string, ownerPid?: number): string[];
/** The same for a kept stack that this process has begun to tear down. */
export declare function takeDownCommand({ place, owner }: OwnedResources): string[];
/**
 * A shell in a session of its own waits on a pipe that only this process holds. However we die, the pipe closes and
 * the shell becomes the watchdog. Until then it costs no Node process.
 */
export declare function startWatchdog(scratch: string, env: NodeJS.ProcessEnv, command?: string[]): Watchdog;
/** Whether the owner has died, and its watchdog is at work. */
export declare function isWithWatchdog({ owner, watchdog }: OwnedResources): boolean;
/** Only the watchdog runs a dead run's teardown commands, and it cannot once the run is released. */
export declare function awaitWatchdog(run: OwnedResources, signal?: AbortSignal): Promise<void>;
