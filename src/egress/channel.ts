import type { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { Engine } from "../platforms/docker/engine/engine.js";
import { demultiplex } from "../platforms/docker/engine/frames.js";
import type { Report, Roster, SidecarConfig, TrafficEvent } from "./sidecar/protocol.js";

const START_TIMEOUT_MS = 60_000;
const SYNC_TIMEOUT_MS = 2000;
const KEPT_ERROR_LENGTH = 2000;

/** The sidecar's stdin and stdout. Any number of runs may hold one: each hears all that happens while it does. */
export class Channel {
  /** The end of what the sidecar wrote to stderr. */
  errors = "";
  onWho: (id: number) => void = () => {};
  private ended = false;
  private readonly waiting = new Map<string, () => void>();

  private constructor(private readonly socket: Duplex) {}

  static async open(engine: Engine, container: string, onTraffic: (traffic: TrafficEvent) => void): Promise<Channel> {
    const query = { stream: true, stdin: true, stdout: true, stderr: true };
    const channel = new Channel(
      await engine.api.hijack({ method: "POST", path: `/containers/${container}/attach`, query }),
    );
    void channel.read(onTraffic);
    return channel;
  }

  /** False when the sidecar has ended, or said nothing in time. */
  configure(config: SidecarConfig, signal: AbortSignal): Promise<boolean> {
    return this.ask(JSON.stringify(config), "ready", START_TIMEOUT_MS, signal);
  }

  /** Resolves once all traffic so far has been heard. */
  async sync(): Promise<void> {
    const token = crypto.randomUUID();
    await this.ask(token, token, SYNC_TIMEOUT_MS);
  }

  tell(roster: Roster): void {
    if (!this.ended) this.socket.write(`${JSON.stringify(roster)}\n`);
  }

  get isOpen(): boolean {
    return !this.ended;
  }

  close(): void {
    this.socket.destroy();
  }

  private async ask(line: string, answer: string, timeoutMs: number, signal?: AbortSignal): Promise<boolean> {
    if (this.ended) return false;
    const heard = new Promise<boolean>((resolve) => this.waiting.set(answer, () => resolve(!this.ended)));
    this.socket.write(`${line}\n`);
    return Promise.race([heard, sleep(timeoutMs, false, { signal, ref: false })]).finally(() =>
      this.waiting.delete(answer),
    );
  }

  private async read(onTraffic: (traffic: TrafficEvent) => void): Promise<void> {
    let unfinished = "";
    try {
      for await (const { stream, data } of demultiplex(this.socket)) {
        if (stream === "stderr") {
          this.errors = (this.errors + data).slice(-KEPT_ERROR_LENGTH);
          continue;
        }
        const lines = (unfinished + data).split("\n");
        unfinished = lines.pop() ?? "";
        // Whoever attaches in the middle of a line hears only its end.
        for (const line of lines.filter((text) => text.startsWith("{"))) {
          const report: Report = JSON.parse(line);
          if (report.type === "ready") this.waiting.get("ready")?.();
          else if (report.type === "sync") this.waiting.get(report.token)?.();
          else if (report.type === "who") this.onWho(report.id);
          else onTraffic(report);
        }
      }
    } catch {
      // A broken connection ends the channel as a closed one does.
    }
    this.ended = true;
    for (const wake of this.waiting.values()) wake();
  }
}
