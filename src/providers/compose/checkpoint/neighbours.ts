import { addressesOf, neighboursOf } from "../../../platforms/docker/containers/network.js";
import { haveOneNetwork } from "../../../platforms/docker/containers/project.js";
import type { Container } from "../../../platforms/docker/engine/container-types.js";
import type { Engine } from "../../../platforms/docker/engine/engine.js";

/**
 * Tells which containers have talked to which, by the neighbours that the kernel remembers for each. It may forget one
 * after a minute, so `look` must be called more often than that.
 */
export class Neighbours {
  /** By container. Undefined where that cannot be seen. */
  private readonly neighbours = new Map<string, Set<string> | undefined>();

  constructor(
    private readonly engine: Engine,
    private readonly hasIpv6: boolean,
  ) {}

  /** Resolves to the addresses that the container has exchanged packets with so far, the host's aside. */
  async look(container: Container): Promise<string[] | undefined> {
    const { Id, NetworkSettings } = container;
    const seen = this.hasIpv6 ? undefined : await neighboursOf(this.engine, container);
    const known = seen && (this.neighbours.has(Id) ? this.neighbours.get(Id) : new Set<string>());
    const gateways = Object.values(NetworkSettings.Networks).map(({ Gateway }) => Gateway);
    for (const address of seen ?? []) if (!gateways.includes(address)) known?.add(address);
    this.neighbours.set(Id, known);
    return known && [...known];
  }

  /** Whether either was seen to know the other. */
  haveMet(one: Container, other: Container): boolean {
    const knows = ({ Id }: Container, peer: Container): boolean =>
      addressesOf(peer).some((address) => this.neighbours.get(Id)?.has(address));
    const isUnseen = !this.neighbours.get(one.Id) && !this.neighbours.get(other.Id);
    return isUnseen || knows(one, other) || knows(other, one) || haveOneNetwork(one, other);
  }
}
