import type { Journal } from "../result/journal.js";
import type { TrafficEvent } from "./sidecar/protocol.js";
import { formatAuthority } from "./sidecar/rules.js";

const MAX_DESTINATIONS = 1000;

interface Entry {
  traffic: TrafficEvent;
  /** Those that have no event yet. */
  repeats: number;
  /** The action in which it last had one. */
  action: string | undefined;
}

/**
 * Turns the sidecar's reports into events. A destination gets one at once, and a denied one another in each action
 * that meets it, so that a failure shows it; other repeats are counted until `flush`.
 */
export class TrafficLog {
  private readonly entries = new Map<string, Entry>();
  private action: string | undefined;
  private eventsRead = 0;

  constructor(private readonly journal: Journal) {}

  record(reported: TrafficEvent): void {
    const fits = this.entries.size < MAX_DESTINATIONS || this.entries.has(JSON.stringify(reported));
    const traffic: TrafficEvent = fits ? reported : { type: reported.type, host: "other destinations" };
    const key = JSON.stringify(traffic);
    const action = this.latestAction();
    const entry = this.entries.get(key);
    if (entry && (traffic.type === "allow" || entry.action === action)) entry.repeats++;
    else {
      this.entries.set(key, { traffic, repeats: entry?.repeats ?? 0, action });
      this.emit(traffic, 1, action);
    }
  }

  flush(): void {
    for (const entry of this.entries.values()) {
      if (entry.repeats > 0) this.emit(entry.traffic, entry.repeats, undefined, true);
      entry.repeats = 0;
    }
  }

  /** Also one that has just ended: the sidecar's report and the action's answer travel apart. */
  private latestAction(): string | undefined {
    for (const { type, action } of this.journal.events.slice(this.eventsRead)) {
      if (type === "action.start" || type === "phase.start") this.action = action ?? undefined;
    }
    this.eventsRead = this.journal.events.length;
    return this.action;
  }

  private emit(
    { type, host, port, service, reason }: TrafficEvent,
    count: number,
    action?: string,
    again = false,
  ): void {
    const what = `${service ?? "the stack"} was ${type === "allow" ? "let through to" : "denied"} ${formatAuthority({ host, port })}`;
    const times = again ? ` ${count} more ${count === 1 ? "time" : "times"}` : "";
    const message = `${what}${times}${reason ? `: ${reason}` : ""}`;
    this.journal.emit(`egress.${type}`, message, { action, payload: { host, port, count, service } });
  }
}
