import type { RunEvent } from "../result/schema.js";
export declare function wantsColor(stream: NodeJS.WriteStream): boolean;
/** Prints what has happened, and below it what the run is waiting for and since when. */
export declare function showProgress(stream: NodeJS.WriteStream): {
    show(event: RunEvent): void;
    end(): void;
};
