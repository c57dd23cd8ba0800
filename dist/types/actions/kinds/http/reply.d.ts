import { type Expecting, type Unmet } from "../../expect/unmet.js";
import type { Output } from "../../output/output.js";
import { Reply } from "../../reply.js";
import { type GraphqlErrors } from "./graphql.js";
export type Headers = Record<string, string | string[] | undefined>;
export interface Head {
    status: number;
    /** With one character for each byte. */
    headers: Headers;
}
/** What was read out of a body. */
export interface Read {
    /** Of a stream, the message that later steps read. */
    value?: unknown;
    errors?: GraphqlErrors;
}
export declare class HttpReply extends Reply {
    private readonly head;
    private readonly read;
    readonly status: number;
    constructor(head: Head, body: Output, durationMs: number, read?: Read);
    /** As text, since servers write file names and paths in UTF-8. */
    get headers(): Headers;
    unmet(expecting: Expecting): Unmet[];
    fields(): Record<string, unknown>;
    signature(): unknown;
}
