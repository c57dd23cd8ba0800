/** How each kind of file that testenv writes begins. It replaces no other. */
declare const BEGINNINGS: {
    "a result": RegExp[];
    "a list of events": RegExp[];
    "a report": RegExp[];
};
export interface OutputFile {
    flag: string;
    path: string;
    holds: keyof typeof BEGINNINGS;
}
/** Makes the file's folder. Refuses a file that is one of `others`, or holds anything that testenv did not write. */
export declare function prepareOutput({ flag, path, holds }: OutputFile, others?: string[]): void;
/** In place, not by a rename: the file may be a link, a pipe or /dev/stdout. */
export declare function saveOutput(file: OutputFile, text: string, inputs?: string[]): void;
export declare function saveReport(path: string, text: string, inputs: string[]): void;
export declare function writable<T>(flag: string, open: () => T): T;
export {};
