import type { RunEvent } from "../result/schema.js";
/** The line of progress for an event, where it deserves one. */
export declare function progressLine(event: RunEvent, { color }: {
    color: boolean;
}): string | undefined;
