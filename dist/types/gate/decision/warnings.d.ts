import type { JudgedTest } from "../../result/decision.js";
import type { Histories } from "./history.js";
import type { Test } from "./tests.js";
/** What a reviewer should see, though it does not block. */
export declare function warningsAbout(tests: Map<string, Test>, judged: JudgedTest[], history: Histories): string[];
/** The first few warnings of one kind, and a count of the rest. */
export declare function capped(warnings: string[]): string[];
