/** Marks the place of a value in a script. */
export declare const HOLE = "\0";
/** `script` is text that a second shell will read as code, as with `sh -c` and `eval`. */
export type ShellContext = "text" | "arithmetic" | "script" | "comment";
/** Called for each hole in turn. Gives the name of the variable that holds its value. */
type Fill = (context: ShellContext) => string;
/**
 * Turns each hole into a reference to a variable, quoted to suit where it stands.
 * Values never enter the script, so even a script that is misread here cannot run one.
 */
export declare function fillHoles(script: string, fill: Fill): string;
/** Where each word of a script starts and ends. A substitution is a part of its word; comments and operators are none. */
export declare function wordSpans(script: string): [start: number, end: number][];
export declare const LEADS_A_COMMAND: RegExp;
export {};
