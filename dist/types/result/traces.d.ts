/** Leaves of each stack trace the frames in the project's own code: the first and the last, past `mostOwn`. */
export declare function foldTraces(text: string, mostOwn?: number): string;
/** Whether a line names a frame's place, or counts frames that are left out. */
export declare function isOfTrace(line: string): boolean;
