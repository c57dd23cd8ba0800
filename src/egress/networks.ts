import type { PlatformContext } from "../context.js";
import { allSettledOrThrow } from "../host/settle.js";
import { COMPOSE_PROJECT } from "../isolation/labels.js";
import type { ComposeModel } from "../isolation/model.js";
import { networkName } from "../isolation/model.js";
import { formatAddress, parseSubnet } from "../isolation/subnet.js";
import type { Engine } from "../platforms/docker/engine/engine.js";
import type { NetworkRequest } from "../platforms/docker/engine/networks.js";
import { networksOf } from "./enclose.js";

/** The keys of the networks that some service is on. */
export function usedNetworks(model: ComposeModel): string[] {
  return [...new Set(Object.keys(model.services).flatMap((name) => networksOf(model, name)))];
}

/** Made here and not by Compose, since each service must be created with the sidecar's or a router's address on them. */
export async function createNetworks(
  engine: Engine,
  { labels }: PlatformContext,
  model: ComposeModel,
  keys: string[],
  more: NetworkRequest[] = [],
): Promise<void> {
  // A script's Compose command may have come first.
  const present = (await engine.networks.list({ label: [`${COMPOSE_PROJECT}=${model.name}`] })).map(({ Name }) => Name);
  const missing = keys.filter((key) => !present.includes(networkName(model, key)));
  const requests = missing.map((key) => {
    const { driver_opts, ipam, internal, enable_ipv6, labels: own } = model.networks?.[key] ?? {};
    const pools = (ipam?.config ?? []).map((pool) => ({
      Subnet: pool.subnet,
      Gateway: pool.gateway,
      IPRange: pool.ip_range,
      AuxiliaryAddresses: pool.aux_addresses,
    }));
    return {
      Name: networkName(model, key),
      Internal: internal,
      EnableIPv6: enable_ipv6,
      Options: driver_opts,
      IPAM: { Config: pools },
      Labels: { ...own, ...labels, [COMPOSE_PROJECT]: model.name, "com.docker.compose.network": key },
    };
  });
  await allSettledOrThrow(
    [...requests, ...more].map((request) => engine.networks.create({ Driver: "bridge", ...request })),
  );
}

/** The sidecar starts first, so in a fixed subnet the engine could give it an address that a service has written down. */
export function sidecarAddress(model: ComposeModel, key: string, earlier = 0): string | undefined {
  const pool = model.networks?.[key]?.ipam?.config?.find(({ subnet }) => subnet?.includes("."));
  const subnet = parseSubnet(pool?.subnet ?? "");
  if (subnet === undefined) return undefined;
  const fixed = Object.values(model.services).map(({ networks }) => networks?.[key]?.ipv4_address);
  const taken = new Set([...fixed, pool?.gateway, ...Object.values(pool?.aux_addresses ?? {})]);
  let skipped = 0;
  for (let offset = 2 ** subnet.hostBits - 2; offset > 1; offset--) {
    const address = formatAddress({ ...subnet, first: subnet.first + BigInt(offset) });
    if (!taken.has(address) && skipped++ === earlier) return address;
  }
  return undefined;
}
