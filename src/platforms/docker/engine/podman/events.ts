import type { EngineEvent } from "../events.js";
import type { Transport } from "../transport.js";
import { ownState } from "./libpod.js";

/** Podman does not say which signal it sent. An end this soon after one is taken for its effect. */
const SIGNAL_EFFECT_NS = 10e9;
const RENAMED: Record<string, string> = { remove: "destroy", exec: "exec_start: ", exec_died: "exec_die" };

/** Turns Podman's events into those that Docker would have sent. */
export class PodmanEvents {
  /** By container, when it was last sent a signal. */
  private readonly signalled = new Map<string, number>();
  private readonly stopping = new Set<string>();

  constructor(private readonly api: Transport) {}

  /** For a stop that this process makes or passes on: Podman reports one after the container's end, or never. */
  expectStop(id: string): void {
    this.stopping.add(id);
  }

  async translate(event: EngineEvent & { HealthStatus?: string }): Promise<EngineEvent[]> {
    const { Type, Action, Actor, timeNano } = event;
    const { ID, Attributes } = Actor;
    const as = (action: string): EngineEvent => ({ ...event, Action: action });
    const renamed = as(RENAMED[Action] ?? Action);
    if (Type === "volume") return [{ ...renamed, Actor: { ID: Attributes.name ?? ID, Attributes } }];
    if (Type === "image") return [{ ...event, Actor: { ID: `sha256:${ID.replace("sha256:", "")}`, Attributes } }];
    if (Type === "network") {
      const joined = Action.endsWith("connect") ? { container: ID } : undefined;
      return [{ ...renamed, Actor: { ID, Attributes: { ...joined, name: Attributes.network ?? "unknown" } } }];
    }
    if (Action === "health_status") return [as(`health_status: ${event.HealthStatus}`)];
    if (Action === "die") return [...(await this.causesOf(event)).map(as), event];
    if (Action === "start" || Action === "remove") this.signalled.delete(ID);
    if (Action === "restart") this.signalled.set(ID, Number.POSITIVE_INFINITY);
    if (Action === "kill") this.signalled.set(ID, timeNano);
    // A restart policy's work is a `restart` too, but comes after the end. So both wait for a `die`.
    return Action === "kill" || Action === "restart" ? [] : [renamed];
  }

  /** The events that Docker sends ahead of a `die`. */
  private async causesOf({ Actor: { ID, Attributes }, timeNano }: EngineEvent): Promise<string[]> {
    const signalledAt = this.signalled.get(ID);
    if (signalledAt === Number.POSITIVE_INFINITY) return ["kill", "restart"];
    if (this.stopping.delete(ID) || timeNano - (signalledAt ?? Number.NEGATIVE_INFINITY) < SIGNAL_EFFECT_NS)
      return ["kill"];
    const state = await ownState(this.api, ID);
    // Any signal sets that flag, one that asked for a reload too.
    if (state?.StoppedByUser && signalledAt === undefined) return ["kill"];
    return state?.OOMKilled && Attributes.exitCode === "137" ? ["oom"] : [];
  }
}
