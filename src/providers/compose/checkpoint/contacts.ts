import { readFile } from "node:fs/promises";
import { ProcInspector } from "../../../platforms/docker/containers/inside.js";
import type { Container } from "../../../platforms/docker/engine/container-types.js";
import { type Engine, EngineError } from "../../../platforms/docker/engine/engine.js";

/**
 * Tells which containers have talked to which, by the neighbours that the kernel remembers for each. It may forget one
 * after a minute, so `look` must be called more often than that.
 */
export class Contacts {
  /** By container. Undefined where that cannot be seen. */
  private readonly neighbours = new Map<string, Set<string> | undefined>();

  constructor(
    private readonly engine: Engine,
    private readonly signal: AbortSignal,
    private readonly hasIpv6: boolean,
  ) {}

  /** Resolves to the addresses that the container has exchanged packets with so far, the host's aside. */
  async look(container: Container): Promise<string[] | undefined> {
    const { Id, NetworkSettings } = container;
    const table = this.hasIpv6 ? "" : await this.tableOf(container);
    const known = this.neighbours.has(Id) ? this.neighbours.get(Id) : new Set<string>();
    const gateways = Object.values(NetworkSettings.Networks).map(({ Gateway }) => Gateway);
    for (const address of table.match(/^\d+\.[\d.]+/gm) ?? []) if (!gateways.includes(address)) known?.add(address);
    this.neighbours.set(Id, table.includes("HW address") ? known : undefined);
    return table.includes("HW address") && known ? [...known] : undefined;
  }

  /** Whether either was seen to know the other. */
  haveMet(one: Container, other: Container): boolean {
    const knows = ({ Id }: Container, peer: Container): boolean =>
      addressesOf(peer).some((address) => this.neighbours.get(Id)?.has(address));
    const isUnseen = !this.neighbours.get(one.Id) && !this.neighbours.get(other.Id);
    return isUnseen || knows(one, other) || knows(other, one) || shareNetwork(one, other);
  }

  private async tableOf(container: Container): Promise<string> {
    const { engine, signal } = this;
    if (new ProcInspector(engine).isNear(container))
      return readFile(`/proc/${container.State.Pid}/net/arp`, "latin1").catch(() => "");
    return engine.execs.capture(container.Id, { argv: ["cat", "/proc/net/arp"], signal }).then(
      ({ output }) => output,
      (error: unknown) => (error instanceof EngineError ? "" : Promise.reject(error)),
    );
  }
}

/** None once it has ended. */
export function addressesOf({ NetworkSettings }: Container): string[] {
  return Object.values(NetworkSettings.Networks ?? {}).flatMap(({ IPAddress }) => IPAddress || []);
}

export function shareNetwork(one: Container, other: Container): boolean {
  const holderOf = ({ Id, HostConfig }: Container): string => /^container:(.+)/.exec(HostConfig.NetworkMode)?.[1] ?? Id;
  return holderOf(one) === holderOf(other);
}
