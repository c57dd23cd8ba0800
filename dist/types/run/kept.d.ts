import { type LoadedManifest } from "../manifest/problem.js";
import { Ledger } from "../stack/record.js";
import { type FinishedRun } from "./finish.js";
import type { AttemptOptions } from "./options.js";
/** The stack that is kept in this slot, or else the manifest's only one. */
export declare function findKept(wanted: {
    slot: string;
} | {
    manifest: string;
}): Ledger;
/** Runs actions against a kept stack. They come from the manifest as it is now. */
export declare function testKept(ledger: Ledger, loaded: LoadedManifest, options: AttemptOptions): Promise<FinishedRun>;
/** The teardown phase of a run that another process started. */
export declare function tearDownKept(ledger: Ledger, options: AttemptOptions): Promise<FinishedRun>;
