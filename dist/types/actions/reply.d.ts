import { type Expecting, type Schemas, type Unmet } from "./expect/unmet.js";
import type { Output } from "./output/output.js";
/** What a call gave back, unredacted. Each kind of call has a subclass. */
export declare abstract class Reply {
    /** The response's body, the tool's text, or the command's stdout. */
    readonly body: Output;
    readonly durationMs: number;
    /** How the program ended, when the call ran one. */
    readonly exit?: {
        exitCode: number;
        timedOut: boolean;
        stderr: Output;
    };
    /** `unmet` already quotes the body, so a failure does not show it again. */
    readonly quotesBody?: boolean;
    /** What does not hold of a stream, which is judged as it comes. */
    readonly verdict?: Unmet[];
    private parsed;
    private unescapedTexts;
    constructor(
    /** The response's body, the tool's text, or the command's stdout. */
    body: Output, durationMs: number, 
    /** The reply's value, when it is not to be parsed from the body. */
    structured?: unknown);
    /** Judges the `expects` of its kind. How the call ended comes first. */
    abstract unmet(expecting: Expecting): Unmet[];
    /** What `{{step.NAME}}` reads when the body has no such field, beside `text`. */
    abstract fields(): Record<string, unknown>;
    /** Its part of a failure's signature: equal across runs for the same failure. Stored results depend on it. */
    abstract signature(): unknown;
    /** The JSON of the body, else its trimmed text; undefined when it was too large to hold. */
    get value(): unknown;
    get isJson(): boolean;
    /** The JSON in the body that has needless escapes, without them. */
    get unescaped(): string[];
    get outputs(): Output[];
    private parse;
}
/** What a rule of `expect` is given. */
export interface Judging extends Expecting {
    reply: Reply;
    /** It stands under `not`. */
    isNegated: boolean;
    schemas(): Schemas;
}
export declare function parseJson(text: string | undefined): {
    value: unknown;
    isJson: boolean;
};
