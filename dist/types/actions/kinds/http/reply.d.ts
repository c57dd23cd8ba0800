import { type Expecting, type Unmet } from "../../expect/unmet.js";
import type { Output } from "../../output/output.js";
import { Reply } from "../../reply.js";
export type Headers = Record<string, string | string[] | undefined>;
export declare class HttpReply extends Reply {
    readonly status: number;
    readonly headers: Headers;
    constructor(status: number, headers: Headers, body: Output, durationMs: number);
    unmet(expecting: Expecting): Unmet[];
    fields(): Record<string, unknown>;
    signature(): unknown;
}
