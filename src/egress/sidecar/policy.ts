import { isIP } from "node:net";
import type { Credential, SidecarConfig, TrafficEvent } from "./protocol.js";
import { formatAuthority, type HostRule, matches, parseRules } from "./rules.js";
import { type Client, type Names, StackMap } from "./stack.js";
import { LOOPBACK, within } from "./subnets.js";

export interface Destination {
  host: string;
  port: number;
}

/** Where to connect. The address is the one that was judged: the name is not resolved a second time. */
export interface Route extends Destination {
  address: string;
  tls: boolean;
  credentials: Credential[];
}

export class Denial extends Error {}

const LINK_LOCAL = ["169.254.0.0/16", "fe80::/10"];

/** Decides what passes, and reports each decision before the client can learn of it. */
export class Policy {
  readonly stack: StackMap;
  private readonly allow: HostRule[];
  private readonly credentials: (Credential & { rules: HostRule[] })[];
  private readonly isNear: (address: string) => boolean;

  /** `machine.places` are addresses and subnets by now. */
  constructor(
    private readonly config: SidecarConfig,
    private readonly names: Names,
    private readonly report: (traffic: TrafficEvent) => void,
  ) {
    this.stack = new StackMap(config, names);
    this.allow = parseRules(config.allow);
    this.credentials = config.credentials.map((credential) => ({ ...credential, rules: parseRules(credential.hosts) }));
    const own = config.networks.flatMap(({ subnets }) => subnets);
    this.isNear = within([...LOOPBACK, ...LINK_LOCAL, ...own, ...config.machine.places]);
  }

  /** For bytes that pass untouched. Resolves to the address that was judged. */
  async tunnel(client: Client, destination: Destination): Promise<Destination> {
    const peer = this.stack.peer(client, destination.host);
    return peer ? { host: await peer, port: destination.port } : this.admit(client, destination);
  }

  /** For a request that the sidecar reads and sends on. `tls` is set when its URL asks for that. */
  async request(client: Client, { host, port }: Destination, tls: boolean): Promise<Route> {
    const peer = this.stack.peer(client, host);
    if (peer) return { host, port, address: await peer, tls, credentials: [] };
    const credentials = this.credentialsFor(host, port);
    const upgraded = credentials.some((credential) => credential.tls);
    const onward = { host, port: upgraded ? tlsPort(port) : port };
    const to = await this.admit(client, onward);
    return { host, port: to.port, address: to.host, tls: tls || upgraded, credentials };
  }

  /** Whether the list admits the host; without `port`, on any port. */
  lists(host: string, port?: number): boolean {
    return this.allow.some((rule) => matches(rule, host, port));
  }

  /** The credentials of a plain HTTP request to this host and port. */
  credentialsFor(host: string, port: number): Credential[] {
    return this.credentials.filter(({ rules, tls }) =>
      rules.some((rule) => matches(rule, host, tls ? tlsPort(port) : port)),
    );
  }

  deny({ service }: Client, { host, port }: { host: string; port?: number }, reason: string): Denial {
    this.report({ type: "deny", host, port, service, reason });
    return new Denial(`denied ${formatAuthority({ host, port })}: ${reason}`);
  }

  private async admit(client: Client, wanted: Destination): Promise<Destination> {
    const { host, port } = wanted;
    // Judged before it is resolved: a look-up of a denied name would itself leave the machine.
    if (!this.lists(host, port)) throw this.deny(client, wanted, "it is not in egress.allow");
    const traffic = { type: "allow", host, port, service: client.service } as const;
    const address = await (isIP(host) ? Promise.resolve(host) : this.names.outside(host)).catch((error) => {
      this.report({ ...traffic, reason: "the name does not resolve" });
      throw error;
    });
    const near = this.isNear(address) && !this.listsExactly(wanted);
    const relay = near && this.config.machine.moved.find(([former]) => former === port)?.[1];
    const objection = near && !relay && this.objection(wanted, address);
    if (objection) throw this.deny(client, wanted, objection);
    this.report(traffic);
    return relay ? { host: this.config.outerAddress, port: relay } : { host: address, port };
  }

  private listsExactly({ host, port }: Destination): boolean {
    return this.allow.some((rule) => !rule.wildcard && rule.host === host && rule.port === port);
  }

  /** An allowed name may lead back to this machine. That takes an entry that clearly means it. */
  private objection({ host, port }: Destination, address: string): string | undefined {
    const { livePorts, pinned } = this.config.machine;
    const help = `only the entry ${formatAuthority({ host, port })} allows that`;
    if (livePorts.includes(port)) return `it is a port of another stack on this machine; ${help}`;
    if (isIP(host) || pinned.includes(host)) return undefined;
    return `it resolves to ${address}, on this machine; ${help}`;
  }
}

function tlsPort(port: number): number {
  return port === 80 ? 443 : port;
}
