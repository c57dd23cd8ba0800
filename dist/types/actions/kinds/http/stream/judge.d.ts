import type { ActiveCall } from "../../../call.js";
import { type Unmet } from "../../../expect/unmet.js";
import { Output } from "../../../output/output.js";
import { Reply } from "../../../reply.js";
import { type Unit } from "./parts.js";
/** Judges a stream by the ordinary rules of `expect`, each message once. */
export declare class StreamJudge {
    private readonly active;
    private readonly body;
    private readonly unit;
    /** Of the call's `expect`, and of its sequence's. */
    private readonly parts;
    private readonly bans;
    private readonly needles;
    private readonly has;
    /** Kept only when `expect` is about all of them. */
    private readonly messages;
    /** The messages that have JSON's escapes, without them. Kept only for `contains`. */
    private readonly unescaped;
    /** The first message that `some` holds of, or else the one that came nearest. */
    private best;
    /** The first that has every text of `contains`, or else the latest. */
    private found;
    private forbidden;
    private textHeld;
    constructor(active: ActiveCall, body: Output, unit: Unit);
    get asksOfBody(): boolean;
    /** A key that cannot hold before the end. */
    get needsEnd(): string | undefined;
    get isRefuted(): boolean;
    /** Whether a message met what is asked, and not only the text as a whole. */
    get hasMessage(): boolean;
    /** What later steps read. */
    get value(): unknown;
    take(text: string): void;
    /** Whether what is asked of the text and of one message holds, whatever follows. */
    holds(): boolean;
    unmetOfHead(reply: Reply): Unmet[];
    /** `isAll`: no more of the stream counts. */
    unmet(reply: Reply, isAll: boolean): Unmet[];
    /** As text, one would meet every rule of a schema that is about objects. */
    private brokenRecords;
    private unmetOfMessages;
    /** A message that lacks a field altogether does not go against `not`. */
    private forbiddenIn;
    /** `$` and `\b` match where the text happens to be cut, so such a pattern is given only whole lines. */
    private holdsOfStart;
    private keysOf;
    private ask;
    private judge;
    private replyOfAll;
    private replyOf;
}
