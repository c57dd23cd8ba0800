import type { PhaseResult } from "../result/schema.js";
import type { RunContext } from "../stack/context.js";
import type { LogOptions, Stack } from "../stack/provider.js";
/** Saves each service's log in the run's folder. Resolves to the secrets that each held. */
export declare function saveLogs(context: RunContext, stack: Stack): Promise<Map<string, ReadonlySet<string>>>;
/** The end of a service's log, to show beside a failure. Undefined when there is nothing to show. */
export declare function logTail(context: RunContext, stack: Stack | undefined, service: string): Promise<PhaseResult["logTail"]>;
export declare function redactedLog({ redactor }: RunContext, stack: Stack, service: string, options: LogOptions, found?: Set<string>): AsyncGenerator<Buffer>;
