import type { ActiveCall } from "../../../call.js";
import type { Output } from "../../../output/output.js";
import { type Reply } from "../../../reply.js";
import type { Read } from "../reply.js";
import type { Unit } from "./parts.js";
/** An HTTP body or a WebSocket that is still open. */
export interface Source {
    body: Output;
    startedAt: number;
    unit: Unit;
    isGraphql: boolean;
    /** It may not end without a GraphQL reply. */
    mustReply?: boolean;
    /** It is known or expected to end, so it is read to that end. */
    ends: boolean;
    /** Seconds after which what has come is all that counts. */
    listen: number | undefined;
    isReady?(): boolean;
    isInMessage?(): boolean;
    stop(): void;
    reply(durationMs: number, read: Read): Reply;
}
/** Decides when enough of a stream has come, and gives its verdict. */
export declare class Watch {
    private readonly active;
    private readonly source;
    private readonly judge;
    private readonly errors;
    private readonly wantsError;
    private readonly openedAt;
    private heardAt;
    private searchedMs;
    private isStarted;
    private hasReplied;
    private endsWithMessage;
    private ending;
    private failure;
    private onFinish;
    private timer;
    private laterCheck;
    constructor(active: ActiveCall, source: Source);
    /** One message, which is already in the body. */
    take(message: string): void;
    /** From now on it may be left. Everything has been sent. */
    start(): void;
    /** More has come. */
    check(): void;
    until(ended: Promise<void>, leftMs: number): Promise<Reply>;
    private get graceMs();
    private get isAsked();
    /** Why a stream that met every key so far still fails. */
    private get open();
    private look;
    /** Looks at once, as when no more will come. */
    decide(): void;
    /** A rule may throw, as for a placeholder with no value, and these run in a socket's handlers. */
    private guarded;
    private finish;
    private reply;
    private get graphqlErrors();
}
