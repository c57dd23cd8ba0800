import type { RedactingStream } from "../../secrets/redactor.js";
export interface Digest {
    push(chunk: Buffer): void;
    end(): string;
}
export interface HeadTail {
    /** Redacted before it was cut, so that no cut leaves half a secret. */
    kept: Buffer;
    /** The names of the secrets that were in it. */
    secrets: ReadonlySet<string>;
    digest: string | undefined;
}
/** One pass over output of any size, in constant memory. */
export declare class HeadTailBuffer {
    private readonly redacting;
    private readonly digest;
    private readonly head;
    /** Its first `filled` bytes are the latest that came after the head. */
    private window;
    private filled;
    private bytes;
    constructor(redacting: RedactingStream, digest: Digest | undefined);
    push(chunk: Buffer): void;
    end(): HeadTail;
    private keep;
}
