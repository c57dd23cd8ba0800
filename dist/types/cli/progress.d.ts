import type { RunEvent } from "../result/schema.js";
export declare function wantsColor(stream: NodeJS.WriteStream): boolean;
export interface Progress {
    show(event: RunEvent): void;
    /** Prints nothing until the returned function is called, so that a command has the output to itself. */
    pause(): () => void;
    end(): void;
}
/** Prints what has happened, and below it what the run is waiting for and since when. */
export declare function showProgress(stream: NodeJS.WriteStream): Progress;
