/** Its message says why a file cannot be read, without naming it. */
export declare class FileError extends Error {
    readonly code: "missing" | "unreadable" | "limit";
    constructor(code: "missing" | "unreadable" | "limit", message: string);
}
export declare function readText(file: string): string;
