import { type Socket } from "node:net";
/** A `docker` command that a script started. */
export interface Call {
    args: string[];
    cwd: string;
    env: Record<string, string>;
}
/** What the shim does before it becomes the real `docker`. An empty answer changes nothing. */
export interface Answer {
    args?: string[];
    env?: Record<string, string>;
    /** A file to remove when Compose has ended. */
    model?: string;
    /** Ends the command here, with this output. */
    exit?: {
        code: number;
        text: string;
    };
}
export declare function composeShim(docker: string): string;
/**
 * It ends in `exec`, so that stdin, the terminal, signals and the exit code are the real program's own.
 * `compose` is Compose's own program, for a machine that has no `docker`.
 */
export declare function dockerShim(folder: string, client: string[], compose?: string[]): string;
/** The shim's side: prints the run's answer as sh. */
export declare function askRun([path, ...args]: string[]): Promise<void>;
/** The run's side. */
export declare function answerCall(connection: Socket, answer: (call: Call) => Promise<Answer>): Promise<void>;
