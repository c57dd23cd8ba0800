import type { SidecarNetwork, SidecarService } from "./protocol.js";
import { LOOPBACK, within } from "./subnets.js";

export interface Names {
  /** A host outside the stack, or a pinned one. */
  outside(host: string): Promise<string>;
  /** A container of the stack. */
  inside(host: string): Promise<string>;
  /** `<container>.<network>`, as the engine names an address of the stack. */
  reverse(address: string): Promise<string | undefined>;
}

/** A container that talks to the sidecar. */
export interface Client {
  address: string;
  service?: string;
  networks: string[];
}

const isLoopback = within(LOOPBACK);

/** Who is who inside the stack. */
export class StackMap {
  private readonly networks: (SidecarNetwork & { holds(address: string): boolean })[];
  private readonly services: SidecarService[];

  constructor(
    stack: { networks: SidecarNetwork[]; services: SidecarService[] },
    private readonly names: Names,
  ) {
    this.networks = stack.networks.map((network) => ({ ...network, holds: within(network.subnets) }));
    this.services = stack.services;
  }

  networkOf(address = ""): SidecarNetwork | undefined {
    return this.networks.find((network) => network.holds(address));
  }

  async identify(address = ""): Promise<Client> {
    const network = this.networkOf(address)?.name;
    if (network === undefined) return { address, networks: [] };
    const name = (await this.names.reverse(address))?.replace(`.${network}`, "") ?? "";
    const service = this.byContainer(name.replace(/-run-\w+$/, "").toLowerCase());
    return { address, service: service?.name, networks: service?.networks ?? [network] };
  }

  knows(host: string): boolean {
    return this.byName(host).length > 0 || this.byContainer(host) !== undefined;
  }

  /**
   * The address of a host that the client could reach without the sidecar. Some programs send every request to the
   * proxy, whatever `no_proxy` says; the sidecar serves them without joining networks that the stack keeps apart.
   */
  peer(client: Client, host: string): Promise<string> | undefined {
    if (host === "localhost" || isLoopback(host)) return Promise.resolve(client.address);
    if (client.networks.includes(this.networkOf(host)?.name ?? "")) return Promise.resolve(host);
    const container = this.byContainer(host);
    for (const service of [...this.byName(host), ...(container ? [container] : [])]) {
      const shared = service.networks.find((network) => client.networks.includes(network));
      const name = service === container ? host : service.name;
      if (shared !== undefined) return this.names.inside(`${name}.${shared}`);
    }
    return undefined;
  }

  private byName(host: string): SidecarService[] {
    return this.services.filter(({ name, aliases }) => [name, ...aliases].some((one) => one.toLowerCase() === host));
  }

  /** Strict, since the engine asks the outside world about a name that it does not know: it must carry no data. */
  private byContainer(name: string): SidecarService | undefined {
    const prefix = /^(.+)-\d{1,4}$/.exec(name)?.[1];
    return this.services.find(({ container }) => container.toLowerCase() === prefix);
  }
}
