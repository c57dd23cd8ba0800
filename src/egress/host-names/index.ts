import type { RunContext } from "../../context.js";
import { messageOf } from "../../errors.js";
import { allSettledOrThrow } from "../../host/settle.js";
import { type ComposeModel, type ComposePort, type ComposeService, networkName } from "../../isolation/model.js";
import { formerPorts, type LeasedPublication } from "../../isolation/publications.js";
import { engineOf } from "../../platforms/docker/connection.js";
import type { Engine } from "../../platforms/docker/engine/engine.js";
import { isDesktop } from "../../platforms/docker/engine/location.js";
import { liveRoutes, type Port } from "../../platforms/routes.js";
import { sharedHazards } from "../../providers/declarations.js";
import { HOST_NAME, viewHost } from "../machine.js";
import { createNetworks, usedNetworks } from "../networks.js";
import { type Pin, pinsOf } from "../wiring.js";
import { GATEWAY, type Redirect, type Router, startRouter } from "./router.js";

/** Docker Desktop and its like resolve these in every container. */
const DESKTOP_NAMES = [
  HOST_NAME,
  "gateway.docker.internal",
  "docker.for.mac.localhost",
  "docker.for.mac.host.internal",
  "docker.for.win.localhost",
  "host.lima.internal",
];
/** A multicast address, to which a connection fails at once. */
export const NOWHERE = "224.0.0.0";

/** The names that one router stands behind: they mean one address, and their services share the same ports. */
interface Group {
  host: string;
  shared: number[];
  uses: { service: string; name: string; network: string }[];
}

/**
 * Points every name by which a service knows the host at a router of the run's, which leads the compose files' own
 * ports to the copy and refuses the live stack's. Resolves to the model to launch.
 */
export async function routeHostNames(
  context: RunContext,
  planned: ComposeModel,
  published: LeasedPublication[],
): Promise<ComposeModel> {
  const engine = await engineOf(context);
  const groups = await groupsOf(context, engine, planned);
  if (groups.length === 0) return planned;
  const { denied: live } = await liveRoutes(context);
  const moved = published.flatMap((it) => formerPorts(it).map((port) => ({ port, protocol: it.protocol, now: it })));
  const concerned = groups.filter(({ shared }) => [...live, ...moved].some(({ port }) => !shared.includes(port)));
  if (concerned.length === 0) return planned;

  const model = structuredClone(planned);
  // All of them, so that a subnet that another stack took first is found out while none has a container.
  const keys = usedNetworks(model).filter((key) => !model.networks?.[key]?.external);
  await createNetworks(engine, context, model, keys);
  const placeOf = await placesOn(engine);
  const route = async ({ host, shared, uses }: Group, index: number): Promise<void> => {
    const applies = ({ port }: Port): boolean => !shared.includes(port);
    const led = moved
      .filter(applies)
      .map((it) => ({ ...it, to: placeOf(bindingsOf(planned, it.now)[0], it.now.port) }));
    const networks = [...new Set(uses.map(({ network }) => network))];
    const request = { index, key: `${host} ${shared}`, host, networks, redirects: [...led, ...live.filter(applies)] };
    const router = await startRouter(context, model, request).catch((error) => {
      context.signal.throwIfAborted();
      return withoutRouter(context, uses[0]?.name, live.filter(applies), error);
    });
    if (router === undefined) return;
    for (const { service, name, network } of uses) {
      pin(model.services[service] ?? {}, { name, address: router.addresses.get(network) ?? NOWHERE });
    }
    for (const { now, to } of led) if (to?.address === GATEWAY && router.gateway) publishOn(model, now, router.gateway);
  };
  await allSettledOrThrow(concerned.map(route));
  for (const key of keys)
    Object.assign(model.networks ?? {}, { [key]: { name: networkName(model, key), external: true } });
  return model;
}

async function groupsOf(context: RunContext, engine: Engine, model: ComposeModel): Promise<Group[]> {
  const hostNamesIn = await hostNameFinder(context, engine, Object.values(model.services));
  const groups = new Map<string, Group>();
  for (const [service, settings] of Object.entries(model.services)) {
    // No address of the host is reached from an internal network. A shared namespace brings its owner's hosts file.
    const network = Object.keys(settings.networks ?? {}).find((key) => {
      const { internal, external } = model.networks?.[key] ?? {};
      return !internal && !external;
    });
    if (network === undefined || settings.network_mode !== undefined) continue;
    const shared = sharedWith(context, service);
    for (const { name, address: host } of hostNamesIn(settings)) {
      const key = `${host} ${shared}`;
      const group = groups.get(key) ?? { host, shared, uses: [] };
      groups.set(key, group);
      group.uses.push({ service, name, network });
    }
  }
  return [...groups.values()];
}

/** Resolves to a function that gives the names by which one of these services knows the host. */
export async function hostNameFinder(
  context: RunContext,
  engine: Engine,
  services: ComposeService[],
): Promise<(service: ComposeService) => Pin[]> {
  const desktop = await isDesktop(engine);
  const implied = new Set([
    ...(desktop ? DESKTOP_NAMES : []),
    ...(engine.podman ? await podmanNames(context, services) : []),
  ]);
  const byAddress = services.some((it) => pinsOf(it).some(({ address }) => address !== "host-gateway"));
  const addresses = ["host-gateway", ...(byAddress ? (await viewHost(engine, context)).addresses : [])];
  return (service) => {
    const pins = pinsOf(service);
    const unpinned = [...implied].filter((name) => !pins.some((it) => it.name === name));
    return [
      ...pins.filter(({ address }) => addresses.includes(address)),
      ...unpinned.map((name) => ({ name, address: desktop ? HOST_NAME : "host-gateway" })),
    ];
  };
}

/** Podman resolves these in every container. A router is slow to start there, so it takes a live port or a mention. */
async function podmanNames(context: RunContext, services: ComposeService[]): Promise<string[]> {
  const names = ["host.containers.internal", HOST_NAME];
  const settings = JSON.stringify(services);
  return names.some((name) => settings.includes(name)) || (await liveRoutes(context)).denied.length > 0 ? names : [];
}

export function sharedWith({ loaded }: RunContext, service: string): number[] {
  const share = sharedHazards(loaded);
  return share.flatMap((entry) => {
    const [, only = service, port] = /^(?:(.+):)?host-port:(\d+)$/.exec(entry) ?? [];
    return port && only === service ? [Number(port)] : [];
  });
}

/**
 * Where a router finds a port that the copy publishes. No container reaches the loopback of a Linux host, so there
 * the port has to be published a second time, on the router's gateway.
 */
async function placesOn(engine: Engine): Promise<(binding: ComposePort | undefined, port: number) => Redirect["to"]> {
  const desktop = await isDesktop(engine);
  // A rootless engine publishes outside the namespace that holds its networks.
  const rootless = (await engine.info()).SecurityOptions?.includes("name=rootless");
  return (binding, port) => {
    if (binding === undefined) return undefined;
    if (desktop || binding.host_ip === "0.0.0.0") return { port };
    if (binding.host_ip !== "127.0.0.1") return { address: binding.host_ip, port };
    return rootless ? undefined : { address: GATEWAY, port };
  };
}

function bindingsOf(model: ComposeModel, { holder, target, protocol }: LeasedPublication): ComposePort[] {
  return model.services[holder]?.ports?.filter((it) => it.target === target && it.protocol === protocol) ?? [];
}

function publishOn(model: ComposeModel, publication: LeasedPublication, address: string): void {
  const bindings = bindingsOf(model, publication);
  if (bindings[0] === undefined || bindings.some(({ host_ip }) => host_ip === address)) return;
  model.services[publication.holder]?.ports?.push({ ...bindings[0], host_ip: address });
}

/** With a live port to protect the names lead nowhere, as with a router of no address. Otherwise they stay as they are. */
export function withoutRouter(
  { journal }: RunContext,
  name: string | undefined,
  live: Port[],
  error: unknown,
): Router | undefined {
  const cause = `the router for ${name} did not start (${messageOf(error)})`;
  if (live.length === 0) {
    journal.warn(`${cause}, so that name leads to the host's own ports and not to the copy's`);
    return undefined;
  }
  const line = JSON.stringify([...new Set(live.map(({ port }) => `host-port:${port}`))]);
  const help = `list the ports that services need in launch.egress.allow, or open the live ones with \`share: ${line}\``;
  journal.warn(`${cause}, so that name leads nowhere, to keep services off the live stack; ${help}`);
  return { addresses: new Map() };
}

export function pin(service: ComposeService, { name, address }: Pin): void {
  const others = pinsOf(service).filter((it) => it.name !== name);
  service.extra_hosts = [...others, { name, address }].map((it) => `${it.name}:${it.address}`);
}
