import type { Expecting, Unmet } from "../../expect/unmet.js";
import type { Output } from "../../output/output.js";
import { type Head, HttpReply, type Read } from "../http/reply.js";
/** How far a conversation got. */
export interface Talk {
    /** The text of an `$await` that no message has met. */
    awaited?: string;
    /** There when the server closed before `expect` held. */
    closed?: {
        code: number;
        reason: string;
    };
}
export declare class WsReply extends HttpReply {
    private readonly talk;
    constructor(head: Head, body: Output, durationMs: number, read?: Read, talk?: Talk);
    unmet(expecting: Expecting): Unmet[];
    signature(): unknown;
}
