import type { Output } from "./output/output.js";
export type Headers = Record<string, string | string[] | undefined>;
export type Ending = {
    kind: "command";
    exitCode: number;
    timedOut: boolean;
    stderr: Output;
} | {
    kind: "http";
    status: number;
    headers: Headers;
} | {
    kind: "tool";
    isError: boolean;
    structured?: unknown;
    drift?: string;
};
/** What a call gave back, unredacted. */
export declare class Reply {
    readonly ending: Ending;
    /** The response's body, the tool's text, or the command's stdout. */
    readonly body: Output;
    readonly durationMs: number;
    private parsed;
    constructor(ending: Ending, 
    /** The response's body, the tool's text, or the command's stdout. */
    body: Output, durationMs: number);
    /** The JSON of the body, else its trimmed text; undefined when it was too large to hold. */
    get value(): unknown;
    get isJson(): boolean;
    get outputs(): Output[];
    private parse;
}
/** A whole number that would be rounded, as a 64-bit id is, stays exact as text. */
export declare function parseJson(text: string | undefined): {
    value: unknown;
    isJson: boolean;
};
