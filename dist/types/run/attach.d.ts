import { UsageError } from "../errors.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { Ledger, type OwnedResources } from "../ownership/record.js";
import { type FinishedRun } from "./finish.js";
import type { AttemptOptions } from "./options.js";
export declare class NoStackError extends UsageError {
}
/** A kept stack whose record is gone. It can only be removed. */
export declare class LostRecordError extends UsageError {
    readonly run: OwnedResources;
    constructor(run: OwnedResources);
}
/** The stack that is kept in this slot, or else the manifest's only one. */
export declare function findKeptRun(wanted: {
    slot: string;
} | {
    manifest: string;
}): Promise<Ledger>;
/** The kept stack that a second `up` takes over: the one in that slot, or else the manifest's only one. */
export declare function reusableRun({ file, src }: LoadedManifest, slot: string | undefined): Ledger | undefined;
/** The teardown phase of a run that another process started. */
export declare function tearDownKept(ledger: Ledger, options: AttemptOptions): Promise<FinishedRun>;
/** The manifest's own teardown commands, for a run whose owner is gone. Nobody is there to hear of a failure. */
export declare function tearDownOrphan(ledger: Ledger): Promise<void>;
