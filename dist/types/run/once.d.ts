import type { LoadedManifest } from "../manifest/loaded.js";
import type { RunRecord } from "../ownership/record.js";
import { type FinishedRun } from "./finish.js";
import type { AttemptOptions } from "./options.js";
export type { FinishedRun };
/** One pass through the six phases. Throws only `UsageError`, and then nothing ran. */
export declare function runOnce(loaded: LoadedManifest, options: AttemptOptions): Promise<FinishedRun>;
/** Setup to connection, and the stack stays. One that does not get that far is torn down. */
export declare function up(loaded: LoadedManifest, options: AttemptOptions): Promise<FinishedRun & {
    record: RunRecord;
}>;
