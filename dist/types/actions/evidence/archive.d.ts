import type { Redactor } from "../../secrets/redactor.js";
/** Redacts what is inside a zip, tar or gzip file, and inside those in it. */
export declare class ArchiveRedactor {
    private readonly redactor;
    private readonly signal;
    /** Why some part could not be searched. */
    unsearched: string | undefined;
    private room;
    constructor(redactor: Redactor, signal: AbortSignal);
    /** Resolves to `bytes` itself when it holds no secret, and to nothing when it holds one and cannot be packed anew. */
    redact(bytes: Buffer, depth?: number): Promise<Buffer | undefined>;
    private masked;
    private take;
    private gzip;
    private tar;
    private zip;
}
