import { type Writable } from "node:stream";
import type { OutputSink } from "../../host/programs.js";
import type { Terminal } from "../../providers/provider.js";
import { type Api } from "./api.js";
export interface PodContainer {
    namespace: string;
    pod: string;
    container: string;
}
export interface PodCommand {
    argv: string[];
    input?: NodeJS.ReadableStream;
    /** Gives the program a terminal of this size. */
    terminal?: Pick<Terminal, "size" | "onResize">;
    /** Hangs up. The program may go on. */
    signal?: AbortSignal;
    onOutput?: OutputSink;
    /** Takes stdout in place of `onOutput`, and holds the program up while it is full. */
    stdout?: Writable;
}
/** Resolves to the exit code. An `ApiError` says why the program could not be started. */
export declare function execInPod(api: Api, place: PodContainer, command: PodCommand): Promise<number>;
/** The same, with stdout and stderr as one text. */
export declare function captureInPod(api: Api, place: PodContainer, command: PodCommand): Promise<{
    exitCode: number;
    output: string;
}>;
