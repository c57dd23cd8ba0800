import type { RunResult } from "../../result/schema.js";
import { type Content } from "../markup.js";
export declare function timelineSection(result: RunResult): Content;
