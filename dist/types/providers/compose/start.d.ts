import type { RunContext } from "../../context.js";
import type { LaunchOptions, Stack } from "../provider.js";
import { type Isolated, type PlanInputs } from "./isolate.js";
export declare function startIsolated(context: RunContext, inputs: PlanInputs, planned: Isolated, options: LaunchOptions): Promise<Stack>;
