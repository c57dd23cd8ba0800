import type { RunInfo } from "../../context.js";
/** Writes into the run's folder: never outside it, never over another file of this run, and within a budget. */
export declare class EvidenceStore {
    readonly context: RunInfo;
    private readonly taken;
    private room;
    constructor(context: RunInfo);
    /** `bytes` must be redacted already. Returns the path from the run's folder; undefined when there is no room. */
    write(wanted: string, bytes: Buffer, action: string): string | undefined;
    /** Copies a file, redacting it on the way. */
    copy(wanted: string, source: string, action: string): Promise<string | undefined>;
    private copyArchive;
    private warnUnsearched;
    private claim;
}
