import type { LogOptions } from "../../provider.js";
import type { Run } from "./log-source.js";
export type ArchivedRun = Run & {
    services: string[];
};
/** Copies of containers' logs in the scratch folder, unredacted. One process writes them, and any may read. */
export declare class LogArchive {
    private readonly folder;
    private readonly index;
    constructor(scratch: string);
    runs(): ArchivedRun[];
    /** Resolves once these runs' pods can go without taking their logs along. */
    awaitListed(runs: Run[], signal: AbortSignal): Promise<void>;
    /** Whether anything of its log has been copied. */
    has(run: Run): boolean;
    /** For a run that is over or about to be: it waits for the last lines. */
    read(run: Run, { tail, signal }: Pick<LogOptions, "tail" | "signal">): AsyncGenerator<Uint8Array>;
    /** Takes over from an earlier writer, if there was one. */
    open(): void;
    /** Lists the run at once, and resolves when the log has ended. Of several copies of a run, the longest stays. */
    write(run: ArchivedRun, log: AsyncIterable<Uint8Array>): Promise<void>;
    private settle;
    private filesOf;
}
