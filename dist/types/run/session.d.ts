import { type Caller } from "../actions/caller.js";
import type { ActionQueue } from "../actions/queue.js";
import type { Checker } from "../checks/checker.js";
import type { RunFacts } from "../checks/context.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import type { Action } from "../manifest/schema/actions.js";
import { type Ledger, type RunPaths } from "../ownership/record.js";
import type { Provider, Stack } from "../providers/provider.js";
import type { ActionResult } from "../result/schema.js";
import type { SessionContext } from "./context.js";
import type { AttemptOptions } from "./options.js";
import { PhaseResults } from "./phases/results.js";
/** One process's part in a run, from `open` or `attach` to `close`. It holds what one phase leaves for the next. */
export declare class Session {
    readonly options: AttemptOptions;
    private watchdog?;
    readonly startedAt: Date;
    readonly context: SessionContext;
    readonly caller: Caller;
    readonly phases: PhaseResults;
    readonly facts: RunFacts;
    /** What kept the run from its platform or its ports, for setup to report. */
    unclaimed: {
        error: unknown;
    } | undefined;
    /** `connection.emit` as it was before the launch. */
    emitStamp: string | undefined;
    /** When the provider was asked to launch. */
    launchedAtMs: number | undefined;
    stack: Stack | undefined;
    /** The actions that the test phase runs, and their results by name. */
    actions: Action[];
    /** Where it takes them from, when other stacks take some too. */
    queue: ActionQueue | undefined;
    readonly results: Map<string, {
        name: string;
        status: "error" | "skip" | "pass" | "fail";
        durationMs: number;
        startedAt?: string | undefined;
        service?: string | undefined;
        logTail?: {
            service: string;
            text: string;
        } | undefined;
        otherLogs?: {
            service: string;
            text: string;
        }[] | undefined;
        artifacts?: string[] | undefined;
        tests?: {
            name: string;
            status: "error" | "skip" | "pass" | "fail";
            durationMs: number;
            file?: string | undefined;
            suite?: string | undefined;
            project?: string | undefined;
            plainName?: string | undefined;
            formerName?: string | undefined;
            invented?: string | undefined;
            inPart?: string | undefined;
            expected?: unknown;
            actual?: unknown;
            reason?: string | undefined;
            skipped?: string | undefined;
            evidenceRef?: string | undefined;
            attempts?: {
                status: "error" | "skip" | "pass" | "fail";
                durationMs: number;
                reason?: string | undefined;
                actual?: unknown;
                evidenceRef?: string | undefined;
                failure?: {
                    text: string;
                    frames?: string[] | undefined;
                    ending?: string | undefined;
                    isOutput?: boolean | undefined;
                    didNotRun?: boolean | undefined;
                } | undefined;
                otherErrors?: string[] | undefined;
            }[] | undefined;
            definition?: string | undefined;
            signature?: string | undefined;
            failure?: {
                text: string;
                frames?: string[] | undefined;
                ending?: string | undefined;
                isOutput?: boolean | undefined;
                didNotRun?: boolean | undefined;
            } | undefined;
            source?: {
                file: string;
                line?: number | undefined;
                column?: number | undefined;
            } | undefined;
        }[] | undefined;
        otherErrors?: string[] | undefined;
        stoppedEarly?: boolean | undefined;
        partial?: boolean | undefined;
        split?: boolean | undefined;
        dealtFiles?: {
            dealt: string[];
            total: number;
        } | undefined;
        shardMs?: number[] | undefined;
        expected?: unknown;
        actual?: unknown;
        reason?: string | undefined;
        skipped?: string | undefined;
        evidenceRef?: string | undefined;
        attempts?: {
            status: "error" | "skip" | "pass" | "fail";
            durationMs: number;
            reason?: string | undefined;
            actual?: unknown;
            evidenceRef?: string | undefined;
            failure?: {
                text: string;
                frames?: string[] | undefined;
                ending?: string | undefined;
                isOutput?: boolean | undefined;
                didNotRun?: boolean | undefined;
            } | undefined;
            otherErrors?: string[] | undefined;
        }[] | undefined;
        definition?: string | undefined;
        signature?: string | undefined;
        failure?: {
            text: string;
            frames?: string[] | undefined;
            ending?: string | undefined;
            isOutput?: boolean | undefined;
            didNotRun?: boolean | undefined;
        } | undefined;
        source?: {
            file: string;
            line?: number | undefined;
            column?: number | undefined;
        } | undefined;
    }>;
    /** The results of the tests that services fail by crashing. */
    readonly crashTests: ActionResult[];
    /** The removal of what dead runs left, which goes on beside this run. */
    sweeping: Promise<unknown> | undefined;
    /** After an interrupt, the removal of the stack, which goes on beside the teardown commands. */
    clearing: Promise<unknown> | undefined;
    /** What teardown could not remove. */
    remaining: string[];
    private providing;
    private checking;
    private constructor();
    /** Takes the slot. From here on, the watchdog cleans up if this process dies. */
    static open(loaded: LoadedManifest, place: RunPaths, options: AttemptOptions): Promise<Session>;
    /** Takes up a run that another process started. Without `loaded`, its manifest is the one it was launched with. */
    static attach(ledger: Ledger, options: AttemptOptions, loaded?: LoadedManifest): Session;
    /** For an attached session that is about to tear down: the watchdog finishes that if this process does not. */
    guardTeardown(): void;
    /** Takes hold of the stack that is on record, if there is one. */
    attachStack(): Promise<void>;
    /** Whether something on the host will dial the stack by the ports in its own files. */
    get testsFromHost(): boolean;
    announce(): void;
    provider(): Promise<Provider | undefined>;
    /** Starts watching the live stack when first asked for. */
    checker(): Promise<Checker>;
    /** A caller whose calls this signal ends. Close it after use. */
    callerUntil(signal: AbortSignal): Caller;
    /** Removes what the run made, for a run that has no teardown phase to report it in. */
    release(): Promise<void>;
    /** Closes this process's streams and connections. Removes nothing. */
    close(): Promise<void>;
}
export declare function launchedManifest({ record }: Ledger, options: AttemptOptions): LoadedManifest;
