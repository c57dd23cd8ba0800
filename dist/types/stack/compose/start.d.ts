import type { RunContext } from "../context.js";
import type { Stack } from "../provider.js";
import { type Groundwork, type Isolated } from "./isolate.js";
export declare function startIsolated(context: RunContext, groundwork: Groundwork, planned: Isolated, readyTimeoutMs: number): Promise<Stack>;
