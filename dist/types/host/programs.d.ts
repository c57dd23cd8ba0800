import { type Group } from "./groups.js";
export type OutputSink = (chunk: Buffer, stream: "stdout" | "stderr") => void;
export interface Exit {
    /** 128 + the signal's number when one ended it. */
    exitCode: number;
    timedOut: boolean;
}
export interface Program {
    file: string;
    args: string[];
    cwd?: string;
    /** The whole environment. */
    env: Readonly<Record<string, string>>;
    input?: string | NodeJS.ReadableStream;
    timeoutMs?: number;
    signal?: AbortSignal;
    onOutput?: OutputSink;
}
/** Starts one run's host programs, each in a process group of its own that release ends. */
export declare class Programs {
    private readonly groups;
    /** Pipes that something in the background still holds. */
    private readonly lingering;
    /** Without a file, nothing is recorded: for programs that change nothing. */
    constructor(groupFile?: string);
    /** A timeout or an abort ends the whole process tree. An abort rejects, as does a program that cannot start. */
    run(program: Program): Promise<Exit>;
    /** The same, with the output as text. */
    capture(program: Program): Promise<Exit & {
        stdout: string;
        stderr: string;
    }>;
    /** Starts a program that may outlive this process, writing to an open file or to nowhere. */
    start(program: Program, output: number | "ignore", mark?: string): Promise<Group>;
    /** Puts a process under release's care. */
    adopt(pid: number, mark?: string): Group;
    /** Before this process exits and the stack stays: what writes to our pipes would die of SIGPIPE. */
    outliveUs(): void;
    private spawn;
    private finished;
}
type Lookup = Pick<Program, "file" | "env" | "cwd">;
/** The program's absolute path, as a shell would find it. */
export declare function findProgram({ file, env, cwd }: Lookup): string | undefined;
export declare function assertInstalled(program: Lookup): void;
export {};
