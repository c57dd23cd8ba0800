import type { Finding } from "../result/schema.js";
export declare const pass: (detail: string) => Finding;
export declare const fail: (detail: string) => Finding;
export declare const skip: (detail: string) => Finding;
/** The check could not look. */
export declare const couldNotTell: (detail: string) => Finding;
export declare function listed(items: readonly (string | number)[], separator?: string): string;
/** `where` follows the count, as in "running in project shop". */
export declare function countIs(expected: number, count: number, where: string, all: {
    name: string;
    state: string;
}[]): Finding;
/** A pattern that holds only a name's own characters and `*` is a name or a glob; any other a regular expression. */
export declare function nameMatches(noun: string, names: string[], pattern: string): Finding;
export declare function size(bytes: number): string;
