export interface Watchdog {
    dismiss(): Promise<void>;
}
/** The command that cleans up after the run in `scratch`, if it belongs to this process. */
export declare function watchdogCommand(scratch: string): string[];
/**
 * A shell in a session of its own waits on a pipe that only this process holds. However we die, the pipe closes and
 * the shell becomes the watchdog. Until then it costs no Node process.
 */
export declare function startWatchdog(scratch: string, env: NodeJS.ProcessEnv): Watchdog;
