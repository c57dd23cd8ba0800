import type { RunEvent } from "../result/schema.js";
/** Gives the line of progress for each event that deserves one. A warning is said once, however many attempts have it. */
export declare function progressLines(style: {
    color: boolean;
}): (event: RunEvent) => string | undefined;
