import type { Labels } from "./container-types.js";
import { unlessMissing } from "./errors.js";
import type { CallOptions, Filters, Transport } from "./transport.js";

export interface Network {
  Id: string;
  Name: string;
  Created: string;
  Driver: string;
  Internal: boolean;
  EnableIPv6: boolean;
  IPAM: { Config: { Subnet?: string; Gateway?: string }[] | null };
  Options: Record<string, string> | null;
  Labels: Labels | null;
}

export type NetworkRequest = { Name: string } & Partial<Omit<Network, "Id" | "Created">>;

export class Networks {
  constructor(private readonly api: Transport) {}

  list(filters: Filters = {}, options?: CallOptions): Promise<Network[]> {
    return this.api.json({ path: "/networks", query: { filters }, ...options });
  }

  /**
   * By name, id or the start of an id. Keep this, and a disconnect, away from a network whose containers are ending:
   * Docker 28 may then go on counting one of them, and refuse to remove the network until it is restarted.
   */
  inspect(id: string, options?: CallOptions): Promise<Network> {
    return this.api.json({ path: pathOf(id), ...options });
  }

  /** Resolves to the id. A name that is taken is an `EngineError` with status 409. */
  async create(network: NetworkRequest, options?: CallOptions): Promise<string> {
    const json = { CheckDuplicate: true, ...network };
    return (await this.api.json<{ Id: string }>({ method: "POST", path: "/networks/create", json, ...options })).Id;
  }

  connect(
    id: string,
    container: string,
    options: CallOptions & { aliases?: string[]; address?: string } = {},
  ): Promise<void> {
    const { aliases, address, ...call } = options;
    const json = {
      Container: container,
      EndpointConfig: { Aliases: aliases, IPAMConfig: address && { IPv4Address: address } },
    };
    return this.api.json({ method: "POST", path: `${pathOf(id)}/connect`, json, ...call });
  }

  /** One that is gone already is no error. */
  async remove(id: string, options?: CallOptions): Promise<void> {
    await unlessMissing(this.api.json({ method: "DELETE", path: pathOf(id), ...options }));
  }
}

function pathOf(id: string): string {
  return `/networks/${encodeURIComponent(id)}`;
}
