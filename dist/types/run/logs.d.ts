import type { RunInfo } from "../context.js";
import type { LogOptions, Stack } from "../providers/provider.js";
import type { PhaseResult } from "../result/schema.js";
/** Saves each service's log in the run's folder. Resolves to the secrets that each held. */
export declare function saveLogs(context: RunInfo, stack: Stack): Promise<Map<string, ReadonlySet<string>>>;
/** The end of a service's log, to show beside a failure. Undefined when there is nothing to show. */
export declare function logTail(context: RunInfo, stack: Stack | undefined, service: string, until?: number): Promise<PhaseResult["logTail"]>;
export declare function redactedLog({ redactor }: RunInfo, stack: Stack, service: string, options: LogOptions, found?: Set<string>): AsyncGenerator<Buffer>;
