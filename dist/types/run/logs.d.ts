import type { RunInfo } from "../context.js";
import type { LogOptions, Stack } from "../providers/provider.js";
import type { ActionResult, PhaseResult } from "../result/schema.js";
type LogTail = PhaseResult["logTail"];
export declare const SHOWN: {
    lines: number;
    characters: number;
};
/** Saves each service's log in the run's folder. Resolves to the secrets that each held. */
export declare function saveLogs(context: RunInfo, stack: Stack): Promise<Map<string, ReadonlySet<string>>>;
/** What a service's log says of why it failed. Undefined when there is nothing to show. */
export declare function logTail(context: RunInfo, stack: Stack | undefined, service: string): Promise<LogTail>;
export declare function asTail(service: string, log: string, room?: {
    lines: number;
    characters: number;
}): LogTail;
/** For a failed action: the log of the service that it called, and of others that are down or logged an error meanwhile. */
export declare function logsOfFailure(context: RunInfo, stack: Stack, { service: called, startedAt }: ActionResult, { withOthers }: {
    withOthers: boolean;
}): Promise<Pick<ActionResult, "logTail" | "otherLogs">>;
/** Redacted. Empty when it cannot be read: the failure that it would explain is reported all the same. */
export declare function endOfLog(context: RunInfo, stack: Stack | undefined, service: string, part?: LogOptions): Promise<string>;
export declare function redactedLog(context: RunInfo, stack: Stack, service: string, options: LogOptions, found?: Set<string>): AsyncGenerator<Buffer>;
export {};
