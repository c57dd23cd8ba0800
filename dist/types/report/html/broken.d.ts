import type { Decision } from "../../result/decision.js";
import type { RunResult } from "../../result/schema.js";
import { type Content } from "../markup.js";
import { type KeptFiles } from "./parts.js";
/** What blocks, in full. */
export declare function brokenSection(result: RunResult, decision: Decision | undefined, files: KeptFiles): Content;
