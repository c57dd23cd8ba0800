import type { LoadedManifest } from "../../manifest/loaded.js";
import type { Ledger, RunRecord } from "../../ownership/record.js";
import { type FinishedRun } from "../finish.js";
import type { AttemptOptions } from "../options.js";
import { type Current, type Wishes } from "./update.js";
/** Runs actions against a kept stack. Both come from the files as they are now. */
export declare function testKept(ledger: Ledger, loaded: LoadedManifest, options: AttemptOptions): Promise<FinishedRun>;
/** Brings a kept stack up to date, and runs no test. */
export declare function updateKept(ledger: Ledger, loaded: LoadedManifest, options: AttemptOptions, wishes: Wishes): Promise<FinishedRun & Omit<Current, "session"> & {
    record: RunRecord;
}>;
