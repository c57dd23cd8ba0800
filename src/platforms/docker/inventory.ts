import type { PlatformContext } from "../../context.js";
import { manifestPath, realPath } from "../../host/paths.js";
import {
  type ForeignResources,
  fullTag,
  type HostPort,
  type OtherContainer,
  type UsedPath,
} from "../../isolation/foreign.js";
import { SLOT_LABEL } from "../../isolation/labels.js";
import { renderText } from "../../manifest/template.js";
import { engineOf } from "./connection.js";
import type { ContainerSummary } from "./engine/container-types.js";
import type { Engine } from "./engine/engine.js";
import { unlessMissing } from "./engine/errors.js";
import type { Network } from "./engine/networks.js";
import type { Volume } from "./engine/volumes.js";

/** All that is on the engine at one moment. */
export interface Inventory {
  containers: ContainerSummary[];
  networks: Network[];
  volumes: Volume[];
}

export async function readInventory(context: PlatformContext): Promise<Inventory> {
  const { signal } = context;
  const engine = await engineOf(context);
  const [containers, networks, volumes] = await Promise.all([
    engine.containers.list({}, { signal }),
    engine.networks.list({}, { signal }),
    engine.volumes.list({}, { signal }),
  ]);
  return { containers, networks, volumes };
}

export async function readTags(engine: Engine): Promise<Map<string, string>> {
  const images = await engine.images.list();
  return new Map(images.flatMap(({ Id, RepoTags }) => (RepoTags ?? []).map((tag) => [fullTag(tag), Id])));
}

/** What in the inventory is not the run's own. Tags are left to the caller: few stacks need that long list. */
export async function foreignResources(context: PlatformContext, inventory: Inventory): Promise<ForeignResources> {
  const engine = await engineOf(context);
  const foreign = <Thing extends { Labels: Record<string, string> | null }>(things: Thing[]): Thing[] =>
    things.filter(({ Labels }) => Labels?.[SLOT_LABEL] !== context.place.slot);
  const containers = foreign(inventory.containers);
  const volumes = foreign(inventory.volumes);
  return {
    containers: await Promise.all(containers.map((container) => describe(engine, container))),
    networks: foreign(inventory.networks).map(({ Name, Labels, IPAM }) => ({
      name: Name,
      labels: Labels ?? {},
      subnets: (IPAM.Config ?? []).flatMap(({ Subnet }) => Subnet ?? []),
    })),
    volumes: volumes.map(({ Name, Labels }) => ({ name: Name, labels: Labels ?? {} })),
    tags: new Map(),
    paths: [...containers.flatMap(bindsOf), ...volumes.flatMap(deviceOf), ...liveData(context)],
  };
}

export function nameOf({ Names, Id }: ContainerSummary): string {
  // A linked container is also listed as /other/alias.
  return Names.find((name) => name.lastIndexOf("/") === 0)?.slice(1) ?? Id;
}

/** Docker Desktop reports a host path as its own machine sees it. */
export function hostPathOf(source: string): string {
  return source.replace(/^\/host_mnt(?=\/)/, "");
}

export function bindSource(source: string): string {
  return realPath(hostPathOf(source));
}

async function describe(engine: Engine, container: ContainerSummary): Promise<OtherContainer> {
  const running = container.State === "running" || container.State === "paused";
  return {
    id: container.Id,
    name: nameOf(container),
    image: container.Image,
    labels: container.Labels ?? {},
    running,
    networks: Object.keys(container.NetworkSettings?.Networks ?? {}),
    volumes: (container.Mounts ?? []).flatMap(({ Name }) => Name ?? []),
    ports: await portsOf(engine, container),
  };
}

export function publishedPorts({ Ports }: ContainerSummary): (HostPort & { target: number })[] {
  return (Ports ?? []).flatMap(({ IP = "", PublicPort, PrivatePort, Type }) =>
    PublicPort ? [{ address: IP, port: PublicPort, protocol: Type, target: PrivatePort }] : [],
  );
}

/** The list shows no ports for a stopped or restarting container, which will want them back. */
export async function portsOf(engine: Engine, container: ContainerSummary): Promise<HostPort[]> {
  const { Id, Labels, State } = container;
  if (State === "running" || State === "paused") return publishedPorts(container);
  // Another run's leases cover its ports, and inspecting a container that is being removed would block.
  if (Labels?.[SLOT_LABEL] !== undefined || State === "removing") return [];
  const bindings = (await unlessMissing(engine.containers.inspect(Id)))?.HostConfig.PortBindings ?? {};
  return Object.entries(bindings).flatMap(([key, list]) =>
    (list ?? []).map(({ HostIp, HostPort }) => ({
      address: HostIp,
      port: Number(HostPort) || 0,
      protocol: key.split("/")[1] ?? "tcp",
    })),
  );
}

export function bindsOf(container: ContainerSummary): UsedPath[] {
  // Other runs only read what is not their own.
  if (container.Labels?.[SLOT_LABEL] !== undefined) return [];
  return (container.Mounts ?? [])
    .filter(({ Type }) => Type === "bind")
    .map(({ Source, RW }) => ({ real: bindSource(Source), writable: RW, user: `container ${nameOf(container)}` }));
}

export function deviceOf({ Name, Options }: Volume): UsedPath[] {
  const device = Options?.device;
  return device?.startsWith("/") ? [{ real: bindSource(device), writable: true, user: `volume ${Name}` }] : [];
}

export function liveData({ loaded, scope, place }: PlatformContext): UsedPath[] {
  return (loaded.manifest.live?.data ?? []).map((written) => ({
    real: manifestPath(renderText(written, scope), place.origin ?? place.src),
    writable: true,
    user: "the live stack (live.data)",
  }));
}
