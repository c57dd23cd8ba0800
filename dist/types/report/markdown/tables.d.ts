import type { Decision } from "../../result/decision.js";
import type { RunResult } from "../../result/schema.js";
import { type Finding } from "../findings.js";
export declare const OUTCOME_LEGEND = "Oldest first: \uD83D\uDFE9 passed, \uD83D\uDFE8 flaky, \uD83D\uDFE5 failed, \u2B1C skipped.";
export declare function flakySection(tests: Finding[], room: number): string[];
/** Tests that do not block. What a change took away or loosened is in plain sight, and the rest is folded. */
export declare function otherTestsSections(tests: Finding[], room: number): string[];
export declare function warningsSection(result: RunResult, decision: Decision | undefined, room: number): string[];
export declare function isolationSection(result: RunResult, room: number): string[];
export declare function outcomeMarks(outcomes: string): string;
