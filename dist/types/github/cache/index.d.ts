import type { CacheEntry, JobCache } from "../../context.js";
import type { Step } from "../step.js";
/** GitHub's cache. After one failure it is left alone for the rest of the job. */
export declare class ActionsCache implements JobCache {
    private readonly step;
    readonly savesFor: JobCache["savesFor"];
    private readonly folder;
    private readonly restored;
    /** By name, the folder in which an entry waits for its upload. */
    private readonly unsent;
    private failure;
    constructor(step: Step);
    restore(names: string[]): Promise<CacheEntry | undefined>;
    save(name: string, fill: (folder: string) => Promise<boolean>): Promise<void>;
    /** Uploads what was saved, and says what became of it. It never throws. */
    close(): Promise<void>;
    private newHome;
    /** Resolves to the key that the client found or saved. */
    private call;
}
