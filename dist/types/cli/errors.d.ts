/** Prints what ended a command, and gives its exit code. */
export declare function reportError(error: unknown, json: boolean): number;
