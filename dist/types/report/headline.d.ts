import type { Decision } from "../result/decision.js";
import type { RunResult } from "../result/schema.js";
/** The outcome in a few words, none of them a user's. */
export declare function headline(result: RunResult, decision?: Decision): string;
