import type { Exit, OutputSink, Program, Programs } from "./programs.js";
export interface ForegroundOptions {
    /** Where the command's stdout goes. */
    stdout: NodeJS.WriteStream & {
        fd: number;
    };
    signal: AbortSignal;
    /** Takes the output of each stream that is not a terminal. A terminal is the command's own. */
    onOutput: OutputSink;
}
/** Runs a program on this process's stdin and terminal. An abort passes the signal on, and rejects. */
export declare function runInForeground(programs: Programs, program: Program, options: ForegroundOptions): Promise<Exit>;
