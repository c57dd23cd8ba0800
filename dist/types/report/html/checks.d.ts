import type { Decision } from "../../result/decision.js";
import type { RunResult } from "../../result/schema.js";
import { type Content } from "../markup.js";
import { type KeptFiles } from "./parts.js";
export declare function warningsSection(result: RunResult, decision: Decision | undefined): Content;
/** What each check and assertion looked at, and what was changed to keep the stack apart. */
export declare function isolationSection(result: RunResult): Content;
export declare function egressSection({ events }: RunResult): Content;
/** Service logs, and the files of teardown and of the actions that have cases. */
export declare function logsSection(result: RunResult, files: KeptFiles): Content;
