import { appendFileSync, readFileSync } from "node:fs";
import type { Port, PortRoutes } from "../../../routes.js";
import type { Listener } from "../listeners.js";
import type { Address } from "../splice.js";
import { type Denial, SERVICE_NETWORK } from "./protocol.js";
import { HAS_IPV6, isOwnAddress } from "./tables.js";

/** Decides where a connection from the private network goes. */
export class Router {
  private readonly routes: PortRoutes = { forwards: [], denied: [], deniedHosts: {}, services: [] };
  /** Service names, by the address that each was given. */
  private readonly services = new Map<string, string>();

  /** `hostsFile` is the network's /etc/hosts. */
  constructor(
    private readonly hostsFile: string,
    private readonly onDenied: (port: Denial) => void,
  ) {}

  use(changed: Partial<PortRoutes>): void {
    const routes = Object.assign(this.routes, changed);
    // A name that the machine's own file gives, most often as 127.0.0.1, keeps its meaning.
    const known = new Set(readFileSync(this.hostsFile, "utf8").replace(/#.*/g, "").split(/\s+/));
    for (const service of new Set(routes.services.map(({ service }) => service))) {
      if (known.has(service)) continue;
      const index = this.services.size;
      const address = `${SERVICE_NETWORK}.${Math.floor(index / 250)}.${(index % 250) + 1}`;
      this.services.set(address, service);
      appendFileSync(this.hostsFile, `\n${address} ${service}\n`);
    }
  }

  /** What has to listen in the network, whatever the host has. A service's TCP ports come by the catch port. */
  listeners(): Listener[] {
    const everywhere = HAS_IPV6 ? ["0.0.0.0", "::"] : ["0.0.0.0"];
    return [
      ...this.routes.forwards.flatMap(({ protocol, port }) =>
        everywhere.map((address) => ({ protocol, address, port })),
      ),
      ...[...this.services].flatMap(([address, name]) =>
        this.routes.services
          .filter(({ service, protocol }) => service === name && protocol === "udp")
          .map(({ protocol, port }) => ({ protocol, address, port })),
      ),
    ];
  }

  denies({ protocol, port }: Port): boolean {
    return this.routes.denied.some((it) => it.protocol === protocol && it.port === port);
  }

  /** Undefined when the connection is refused. */
  route(protocol: Port["protocol"], wanted: Address): Address | undefined {
    const matches = (it: Port): boolean => it.protocol === protocol && it.port === wanted.port;
    if (wanted.host.startsWith(`${SERVICE_NETWORK}.`)) {
      const name = this.services.get(wanted.host);
      return this.routes.services.find((it) => it.service === name && matches(it))?.to;
    }
    const container = this.routes.deniedHosts[wanted.host];
    if (container) {
      this.onDenied({ host: wanted.host, port: wanted.port, protocol, holder: `the live container ${container}` });
      return undefined;
    }
    const forward = this.routes.forwards.find(matches);
    const denied = this.routes.denied.find(matches);
    if (!(forward || denied) || !isOwnAddress(wanted.host)) return wanted;
    if (denied && !forward) this.onDenied(denied);
    return forward?.to;
  }
}
