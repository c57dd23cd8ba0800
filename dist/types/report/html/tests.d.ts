import { type Test } from "../../gate/decision/tests.js";
import type { Decision } from "../../result/decision.js";
import type { RunResult } from "../../result/schema.js";
import { type Content } from "../markup.js";
import { type KeptFiles } from "./parts.js";
/** Every test, the gravest first, with its history and its evidence. */
export declare function testsSection(result: RunResult, decision: Decision | undefined, files: KeptFiles): Content;
/** A test's attempts and kept files. An action that has cases shows its files once, beside the logs. */
export declare function evidenceOf({ record, action }: Test, files: KeptFiles): Content;
