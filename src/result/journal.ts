import type { Redactor } from "../secrets/redactor.js";
import type { PhaseName, RunEvent } from "./schema.js";

/** What each type of event carries. Reports and progress read these. */
export interface Payloads {
  "run.start": { slot: string; profile: string };
  "run.end": { verdict: string };
  "phase.start": undefined;
  "phase.end": { status: string; durationMs: number };
  "step.start": undefined;
  "step.end": { exitCode: number | undefined; durationMs: number };
  "service.start": { service: string };
  "service.ready": { service: string };
  "action.start": undefined;
  "action.end": { status: string; durationMs: number };
  "egress.allow": Destination;
  "egress.deny": Destination;
  /** What the run is waiting for, such as a pull, a build or a probe. */
  waiting: undefined;
  /** A change that isolation made to the stack. */
  change: { rule: string };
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
export class Journal {
  readonly events: RunEvent[] = [];
  phase: PhaseName | undefined;
  private readonly warned = new Set<string>();

  constructor(
    private readonly redactor: Redactor,
    private readonly listener: (event: RunEvent) => void = () => {},
  ) {}

  emit<Type extends EventType>(type: Type, message: string, more: EventDetail<Type> = {}): void {
    const event: RunEvent = {
      ts: new Date().toISOString(),
      severity: more.severity ?? (type === "warning" || type === "egress.deny" ? "warn" : "info"),
      phase: this.phase,
      type,
      message: this.redactor.text(message),
      action: this.redactor.result(more.action, "action"),
      payload: this.redactor.result(more.payload),
    };
    this.add(event);
  }

  /** For an event that is redacted already. */
  add(event: RunEvent): void {
    this.events.push(event);
    this.listener(event);
  }

  warn(message: string, action?: string): void {
    const key = JSON.stringify([message, action]);
    if (this.warned.size < this.warned.add(key).size) this.emit("warning", message, { action });
  }
}

interface EventDetail<Type extends EventType> {
  severity?: "info" | "warn" | "error";
  action?: string;
  payload?: Payloads[Type];
}
