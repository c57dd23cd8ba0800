import type { RunResult } from "../../result/schema.js";
/** Uploads artifacts. Where that cannot work it adds to `warnings`, and the step goes on. */
export declare class Uploader {
    private readonly retentionDays;
    readonly warnings: Set<string>;
    private readonly client;
    /** Make it before the run: the client is slow to load. */
    constructor(retentionDays: number | undefined);
    /** All that a run kept. Resolves to the artifact's id. */
    folder(name: string, folder: string): Promise<number | undefined>;
    /** A result by itself, so that reading it takes no evidence along. It is named `name` unless the run has one. */
    result(name: string, result: RunResult): Promise<number | undefined>;
    private send;
    private attempt;
}
