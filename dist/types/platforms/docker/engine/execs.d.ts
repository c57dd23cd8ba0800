import type { OutputSink } from "../../../host/programs.js";
import type { Terminal } from "../../../providers/provider.js";
import type { Transport } from "./transport.js";
export interface ExecOptions {
    argv: string[];
    env?: Record<string, string>;
    cwd?: string;
    user?: string;
    privileged?: boolean;
    input?: NodeJS.ReadableStream;
    /** Gives the program a terminal of this size. */
    terminal?: Pick<Terminal, "size" | "onResize">;
    /** Stops the waiting, not the program: the engine has no call that ends an exec. */
    signal?: AbortSignal;
    onOutput?: OutputSink;
}
export declare class Execs {
    private readonly api;
    constructor(api: Transport);
    /** Runs a program in a running container, and resolves to its exit code. */
    run(container: string, options: ExecOptions): Promise<number>;
    /** The same, with both streams as one text. For programs that print little. */
    capture(container: string, options: ExecOptions): Promise<{
        exitCode: number;
        output: string;
    }>;
    private attach;
    /** The output can end before the engine has recorded the exit. */
    private exitCode;
}
