import { networkInterfaces } from "node:os";
import type { RunInfo } from "../context.js";
import { SLOT_LABEL } from "../isolation/labels.js";
import type { Engine } from "../platforms/docker/engine/engine.js";
import { hostAddress } from "../platforms/docker/engine/host-address.js";

export const HOST_NAME = "host.docker.internal";

/** The host, as a container could come upon it. */
export interface HostView {
  addresses: string[];
  /** Of all the engine's networks. */
  subnets: string[];
  /** What holds each host port, such as `container shop-db`. Stopped containers count. */
  livePorts: Map<number, string>;
}

export async function viewHost(engine: Engine, context: RunInfo): Promise<HostView> {
  const { signal, place, loaded } = context;
  const [containers, networks, address] = await Promise.all([
    engine.containers.inspectAll({}, { signal }),
    engine.networks.list({}, { signal }),
    hostAddress(engine, context.environment()),
  ]);
  const livePorts = new Map<number, string>();
  for (const [name, url] of Object.entries(loaded.manifest.live?.targets ?? {})) {
    const port = /^\w+:\/\/(?:localhost|127\.0\.0\.1):(\d+)/.exec(url)?.[1];
    if (port) livePorts.set(Number(port), `the live target ${name}`);
  }
  for (const { Name, Config, HostConfig, NetworkSettings } of containers) {
    if (Config.Labels?.[SLOT_LABEL] === place.slot) continue;
    const bindings = [HostConfig.PortBindings, NetworkSettings.Ports].flatMap((ports) => Object.values(ports ?? {}));
    for (const port of bindings.flatMap((bound) => bound ?? []).map(({ HostPort }) => Number(HostPort))) {
      if (port > 0) livePorts.set(port, `container ${Name.slice(1)}`);
    }
  }
  const pools = networks.flatMap(({ IPAM }) => IPAM.Config ?? []);
  const own = Object.values(networkInterfaces()).flatMap((entries) => entries ?? []);
  const addresses = [
    address,
    ...pools.flatMap(({ Gateway }) => Gateway?.split("/")[0] || []),
    ...(engine.endpoint.remoteHost ? [engine.endpoint.remoteHost] : []),
    ...own.filter(({ internal }) => !internal).map((entry) => entry.address),
  ];
  return { addresses: [...new Set(addresses)], subnets: pools.flatMap(({ Subnet }) => Subnet || []), livePorts };
}
