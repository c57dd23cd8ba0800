/** Reserves the path for the run. Returns the scratch folder of another run that has it. */
export declare function reserve(path: string, scratch: string): string | undefined;
/** Writes a reserved path. A link is moved aside like a file, so its target is never written. */
export declare function replace(path: string, scratch: string, text: string): void;
/** Undoes `replace`. A file that was changed since stays, and the one that it replaced goes beside it: to the path returned. */
export declare function putBack(path: string, scratch: string): string | undefined;
/** The folder that is held beside the path. */
export declare function asideOf(path: string): string;
