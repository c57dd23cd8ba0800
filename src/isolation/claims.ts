import type { HostPort } from "./foreign.js";
import { type ComposeModel, type ComposeService, literal, networkName, replicasOf } from "./model.js";
import type { HostPath } from "./paths.js";

/** What a stack takes or changes on the machine, by name. */
export interface Claims {
  projects: string[];
  containers: Claim[];
  /** Containers whose namespaces or volumes it joins. */
  joined: Claim[];
  networks: Claim[];
  subnets: Claim[];
  volumes: Claim[];
  /** Host paths that it can write to. */
  paths: Claim[];
  ports: (HostPort & { service: string; target: number })[];
  /** Image tags that it moves or removes. */
  tags: Claim[];
}

export interface Claim {
  name: string;
  service?: string;
}

export function noClaims(): Claims {
  return {
    projects: [],
    containers: [],
    joined: [],
    networks: [],
    subnets: [],
    volumes: [],
    paths: [],
    ports: [],
    tags: [],
  };
}

/** What starting the model takes, image tags aside: which of those move depends on the command. */
export function claimsOf(model: ComposeModel, paths: ReadonlyMap<string, HostPath>): Claims {
  const claims = { ...noClaims(), projects: [model.name] };
  const claimPath = (written: string, service: string): void => {
    const host = paths.get(literal(written));
    if (host?.kind === "socket" || host?.kind === "device") return;
    claims.paths.push({ name: host?.real ?? literal(written), service });
  };
  for (const [service, definition] of Object.entries(model.services)) {
    if (replicasOf(definition) === 0) continue;
    const { container_name, networks = {}, network_mode = "none", volumes = [], ports = [] } = definition;
    claims.containers.push({ name: container_name ?? `${model.name}-${service}-1`, service });
    claims.joined.push(...joinedBy(definition).map((name) => ({ name, service })));
    const names = Object.keys(networks).map((key) => networkName(model, key));
    claims.networks.push(...[...names, network_mode].filter(isOwnable).map((name) => ({ name, service })));
    for (const { type, source, read_only } of volumes) {
      if (source === undefined) continue;
      if (type === "bind" && !read_only) claimPath(source, service);
      if (type !== "volume") continue;
      const volume = model.volumes?.[source];
      claims.volumes.push({ name: volume?.name ?? `${model.name}_${source}`, service });
      if (volume?.driver_opts?.device?.startsWith("/") && !read_only) claimPath(volume.driver_opts.device, service);
    }
    for (const { target, published = "0", host_ip: address = "", protocol = "tcp" } of ports) {
      const [first = 0, last = first] = published.split("-").map(Number);
      // From a range, the engine takes a port that is free.
      claims.ports.push({ service, target, address, protocol, port: first === last ? first : 0 });
    }
  }
  const pools = Object.values(model.networks ?? {}).flatMap(({ ipam }) => ipam?.config ?? []);
  return { ...claims, subnets: pools.flatMap(({ subnet }) => (subnet ? [{ name: subnet }] : [])) };
}

/** The engine's own three networks, and the modes that name no network, belong to no stack. */
export function isOwnable(network: string): boolean {
  return !/^(host|none|bridge|default)$|:/.test(network);
}

function joinedBy({ network_mode, pid, ipc, volumes_from = [] }: ComposeService): string[] {
  return [network_mode, pid, ipc, ...volumes_from].flatMap((mode) => /^container:([^:]+)/.exec(mode ?? "")?.[1] ?? []);
}

export function mergeClaims(all: Claims[]): Claims {
  return {
    projects: all.flatMap((claims) => claims.projects),
    containers: all.flatMap((claims) => claims.containers),
    joined: all.flatMap((claims) => claims.joined),
    networks: all.flatMap((claims) => claims.networks),
    subnets: all.flatMap((claims) => claims.subnets),
    volumes: all.flatMap((claims) => claims.volumes),
    paths: all.flatMap((claims) => claims.paths),
    ports: all.flatMap((claims) => claims.ports),
    tags: all.flatMap((claims) => claims.tags),
  };
}
