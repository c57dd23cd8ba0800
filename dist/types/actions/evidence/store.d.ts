import type { RunInfo } from "../../context.js";
/** A run's folder and what has gone into it. The stacks of one run share it, and each redacts for itself. */
export declare class EvidenceFolder {
    readonly path: string;
    readonly taken: Set<string>;
    room: number;
    constructor(path: string);
}
/** Writes into the run's folder: never outside it, never over another file of this run, and within a budget. */
export declare class EvidenceStore {
    readonly context: RunInfo;
    private readonly folder;
    constructor(context: RunInfo, folder?: EvidenceFolder);
    /** `bytes` must be redacted already. Returns the path from the run's folder; undefined when there is no room. */
    write(wanted: string, bytes: Buffer, action?: string): string | undefined;
    /** Copies a file, redacting it on the way. */
    copy(wanted: string, source: string, action?: string): Promise<string | undefined>;
    private copyArchive;
    private warnUnsearched;
    private claim;
}
