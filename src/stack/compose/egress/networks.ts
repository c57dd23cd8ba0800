import type { Engine } from "../../../docker/engine.js";
import { COMPOSE_PROJECT, ROLE_LABEL } from "../../../isolation/labels.js";
import type { ComposeModel } from "../../../isolation/model.js";
import { networkName } from "../../../isolation/model.js";
import { formatAddress, parseSubnet } from "../../../isolation/subnet.js";
import { allToTheEnd } from "../../all-to-the-end.js";
import type { RunContext } from "../../context.js";
import { networksOf } from "./enclose.js";

/** The keys of the networks that some service is on. */
export function usedNetworks(model: ComposeModel): string[] {
  return [...new Set(Object.keys(model.services).flatMap((name) => networksOf(model, name)))];
}

/**
 * Made here and not by Compose, since each service must be created with the gate's address on them as its resolver.
 * `outer` is the gate's own, open one.
 */
export async function createNetworks(
  engine: Engine,
  { labels }: RunContext,
  model: ComposeModel,
  outer: string,
): Promise<void> {
  const closed = usedNetworks(model).map((key) => {
    const { driver_opts, ipam, labels: own } = model.networks?.[key] ?? {};
    const pools = (ipam?.config ?? []).map((pool) => ({
      Subnet: pool.subnet,
      Gateway: pool.gateway,
      IPRange: pool.ip_range,
      AuxiliaryAddresses: pool.aux_addresses,
    }));
    return {
      Name: networkName(model, key),
      Internal: true,
      Options: driver_opts,
      IPAM: { Config: pools },
      Labels: { ...own, ...labels, [COMPOSE_PROJECT]: model.name, "com.docker.compose.network": key },
    };
  });
  const requests = [
    ...closed,
    { Name: outer, Labels: { ...labels, [COMPOSE_PROJECT]: model.name, [ROLE_LABEL]: "gate" } },
  ];
  await allToTheEnd(
    requests.map((request) => engine.networks.create({ Driver: "bridge", EnableIPv6: false, ...request })),
  );
}

/** The gate starts first, so in a fixed subnet the engine could give it an address that a service has written down. */
export function gateAddress(model: ComposeModel, key: string): string | undefined {
  const [pool] = model.networks?.[key]?.ipam?.config ?? [];
  const subnet = parseSubnet(pool?.subnet ?? "");
  if (subnet === undefined) return undefined;
  const fixed = Object.values(model.services).map(({ networks }) => networks?.[key]?.ipv4_address);
  const taken = new Set([...fixed, pool?.gateway, ...Object.values(pool?.aux_addresses ?? {})]);
  for (let offset = 2 ** subnet.hostBits - 2; offset > 1; offset--) {
    const address = formatAddress({ ...subnet, first: subnet.first + BigInt(offset) });
    if (!taken.has(address)) return address;
  }
  return undefined;
}
