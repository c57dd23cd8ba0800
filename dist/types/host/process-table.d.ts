export interface ProcessEntry {
    pid: number;
    parent: number;
    group: number;
    /** Opaque. With the id, it names one process for as long as the machine is up. */
    startTime: string;
    /** Dead, and waiting for its parent to notice. */
    zombie: boolean;
}
export declare function listProcesses(): ProcessEntry[];
export declare function findProcess(pid: number): ProcessEntry | undefined;
/** The processes that have this among their arguments. Off Linux, an argument with a space in it counts as several. */
export declare function findCommandLines(word: string): {
    pid: number;
    words: string[];
}[];
/** Empty where that cannot be read. */
export declare function fromProcFile(pid: number | string, file: string): string;
/** Sends a signal to a process, or to a group when negative. False when there is none. Signal 0 only asks. */
export declare function signalProcess(pid: number, signal: NodeJS.Signals | 0): boolean;
/** Empty where that cannot be read. */
export declare function fileLockLimit(pid: number): string;
