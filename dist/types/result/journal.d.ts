import type { Redactor } from "../secrets/redactor.js";
import type { PhaseName, RunEvent } from "./schema.js";
/** What each type of event carries. Reports and progress read these. */
export interface Payloads {
    "run.start": {
        slot: string;
        profile: string;
    };
    "run.end": {
        verdict: string;
    };
    "phase.start": undefined;
    "phase.end": {
        status: string;
        durationMs: number;
    };
    "step.start": undefined;
    "step.end": {
        exitCode: number | undefined;
        durationMs: number;
    };
    "service.start": {
        service: string;
    };
    "service.ready": {
        service: string;
    };
    "action.start": undefined;
    "action.end": {
        status: string;
        durationMs: number;
    };
    "egress.allow": Destination;
    "egress.deny": Destination;
    /** What the run is waiting for, such as a pull, a build or a probe. */
    waiting: undefined;
    /** A change that isolation made to the stack. */
    change: {
        rule: string;
    };
    note: undefined;
    warning: undefined;
}
/** Repeats come as later events: sum `count`. A refused name look-up has no port. */
interface Destination {
    host: string;
    port?: number;
    count: number;
    service?: string;
}
export type EventType = keyof Payloads;
/** The run's event log. Everything is redacted on the way in. */
export declare class Journal {
    private readonly redactor;
    private readonly listener;
    readonly events: RunEvent[];
    phase: PhaseName | undefined;
    private readonly warned;
    constructor(redactor: Redactor, listener?: (event: RunEvent) => void);
    emit<Type extends EventType>(type: Type, message: string, more?: EventDetail<Type>): void;
    /** For an event that is redacted already. */
    add(event: RunEvent): void;
    warn(message: string, action?: string): void;
}
interface EventDetail<Type extends EventType> {
    severity?: "info" | "warn" | "error";
    action?: string;
    payload?: Payloads[Type];
}
export {};
