import type { HostContext } from "../context.js";
import type { Exit, OutputSink } from "../host/programs.js";
import type { CallInvoke, Expectation } from "../manifest/schema/actions.js";
import type { ExecRequest } from "../providers/provider.js";
import type { Caller } from "./caller.js";
import type { FileCollector } from "./evidence/collector.js";
import type { StepValues } from "./values.js";
/** One command, request or tool call, with what must hold of it. */
export interface Call {
    invoke: CallInvoke;
    expect?: Expectation;
    /** A second set of expectations, which must hold too. */
    also?: Expectation;
    connection?: string;
    /** Seconds. */
    timeout?: number;
    secret?: boolean;
}
/** The command of `run -- COMMAND`, which takes the place of the manifest's actions. */
export interface ForegroundCommand {
    name: string;
    run(context: HostContext, onOutput: OutputSink): Promise<Exit>;
}
export interface CallOptions {
    /** Runs in place of the call's own command. */
    command?: ForegroundCommand;
    /** The replies of earlier steps. Cookies are kept for each of these. */
    values?: StepValues;
    /** A query of the live stack: services and tools are the live ones, and HTTP is GET or HEAD. */
    live?: boolean;
    /** Runs `service:` commands, in place of the test stack. */
    exec?: (service: string, request: ExecRequest) => Promise<Exit>;
    /** Gathers the files that commands write. */
    collector?: FileCollector;
    /** The action that warnings are about. */
    action?: string;
    /** When the time of the whole action is up, on the clock of `performance.now()`. */
    deadline?: number;
}
/** A call in progress, as its runner gets it. */
export interface ActiveCall extends CallOptions {
    caller: Caller;
    call: Call;
    values: StepValues;
    timeoutMs: number;
    /** The texts that `contains` will ask for. */
    needles: string[];
    /** The service of the test stack that the call went to, set as soon as that is known. */
    service?: string;
}
