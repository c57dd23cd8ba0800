import type { LoadedManifest } from "../manifest/problem.js";
import type { RunRecord } from "../stack/record.js";
import { type FinishedRun } from "./finish.js";
import type { AttemptOptions } from "./options.js";
/** Setup to connection, and the stack stays. One that does not get that far is torn down. */
export declare function up(loaded: LoadedManifest, options: AttemptOptions): Promise<FinishedRun & {
    record: RunRecord;
}>;
