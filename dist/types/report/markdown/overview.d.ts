import type { Decision } from "../../result/decision.js";
import type { RunResult } from "../../result/schema.js";
/** The decision, the tally, and what was tested against what. */
export declare function overview(result: RunResult, { decision, variant }: {
    decision?: Decision;
    variant?: string;
}): string[];
