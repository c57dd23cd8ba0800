import { createInterface } from "node:readline";
import type { Transport } from "./transport.js";

export interface EngineEvent {
  /** `container`, `network`, `volume`, `image` and others. */
  Type: string;
  /** Such as `start`, `die`, `oom` or `health_status: healthy`. */
  Action: string;
  /** A container's attributes are its labels, `name`, `image`, and `exitCode` on `die`. */
  Actor: { ID: string; Attributes: Record<string, string> };
  timeNano: number;
}

export interface EventListener {
  onEvent(event: EngineEvent): void;
  /** The stream broke: nothing more will come. */
  onError(error: Error): void;
}

/** All of the engine's events, on one connection that is open while anyone listens. */
export class Events {
  /** Why a stream ended that we did not end, as it does when the engine restarts. */
  lost: Error | undefined;
  private readonly listeners = new Set<EventListener>();
  private translating = Promise.resolve();
  private current: { opened: Promise<void>; abort: AbortController } | undefined;

  /** `translator` is for an engine whose events are not Docker's. */
  constructor(
    private readonly api: Transport,
    private readonly translator?: { translate(event: EngineEvent): Promise<EngineEvent[]> },
  ) {}

  /** Resolves, to the function that ends the listening, once no later event can be missed. */
  async listen(listener: EventListener): Promise<() => void> {
    const stop = (): void => {
      if (this.listeners.delete(listener) && this.listeners.size === 0) this.close();
    };
    this.listeners.add(listener);
    if (!this.current) {
      const abort = new AbortController();
      this.current = { abort, opened: this.open(abort.signal) };
    }
    try {
      await this.current.opened;
    } catch (error) {
      stop();
      throw error;
    }
    return stop;
  }

  /** What the engine still knows of a container's events between two past times, untranslated. There may be more. */
  async past(container: string, sinceMs: number, untilMs: number): Promise<EngineEvent[]> {
    // Given an end that is past, Podman may stop before it has read its log.
    const end = this.translator ? { stream: false } : { until: (untilMs / 1000).toFixed(3) };
    const query = { since: Math.floor(sinceMs / 1000), filters: { container: [container] }, ...end };
    const lines = (await this.api.text({ path: "/events", query })).split("\n").filter(Boolean);
    return lines.map((line): EngineEvent => JSON.parse(line));
  }

  /** Resolves once the listeners have every event that has arrived. */
  caughtUp(): Promise<void> {
    return this.translating;
  }

  close(): void {
    this.current?.abort.abort();
    this.current = undefined;
    this.listeners.clear();
  }

  private async open(signal: AbortSignal): Promise<void> {
    const input = await this.api.stream({ path: "/events", signal }, { endless: true });
    const broken = (cause: Error): void => {
      if (signal.aborted) return;
      const listeners = [...this.listeners];
      this.close();
      this.lost = this.api.unreachable(cause);
      for (const listener of listeners) listener.onError(this.lost);
    };
    const tell = (event: EngineEvent): void => {
      for (const listener of this.listeners) listener.onEvent(event);
    };
    const { translator } = this;
    createInterface({ input })
      .on("line", (line) => {
        const event: EngineEvent = JSON.parse(line);
        if (!translator) return tell(event);
        this.translating = this.translating
          .then(async () => (await translator.translate(event)).forEach(tell))
          .catch(broken);
      })
      .on("error", broken)
      .on("close", () => broken(new Error("it ended its stream of events")));
  }
}
