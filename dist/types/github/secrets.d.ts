import type { RunResult } from "../result/schema.js";
import type { Trigger } from "./trigger.js";
/** What to say, in place of all else, when a run stopped for a secret that GitHub keeps from this pull request. */
export declare function withheldSecrets({ outsider }: Trigger, result: RunResult): string | undefined;
