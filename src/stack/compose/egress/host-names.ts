import type { Engine } from "../../../docker/engine.js";
import { isDesktop } from "../../../docker/whereabouts.js";
import { type ComposeModel, type ComposeService, networkName } from "../../../isolation/model.js";
import { formerPorts, type LeasedPublication } from "../../../isolation/publications.js";
import { messageOf } from "../../../manifest/problem.js";
import { composeOptions } from "../../../manifest/schema/launch.js";
import { deniedPorts, type Port } from "../../../platforms/routes.js";
import { allToTheEnd } from "../../all-to-the-end.js";
import type { RunContext } from "../../context.js";
import { HOST_NAME, viewHost } from "./machine.js";
import { createNetworks } from "./networks.js";
import { type Redirect, startRouter } from "./router.js";
import { type Pin, pinsOf } from "./wiring.js";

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
const NOWHERE = "224.0.0.0";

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
  const engine = await context.engine();
  const groups = await groupsOf(context, engine, planned);
  if (groups.length === 0) return planned;
  const live = await deniedPorts(context);
  const moved = published.flatMap((it) => formerPorts(it).map((port) => ({ port, protocol: it.protocol, now: it })));
  const concerned = groups.filter(({ shared }) => [...live, ...moved].some(({ port }) => !shared.includes(port)));
  if (concerned.length === 0) return planned;

  const model = structuredClone(planned);
  const keys = [...new Set(concerned.flatMap(({ uses }) => uses.map(({ network }) => network)))];
  await createNetworks(engine, context, model, keys);
  const places = await publishForRouter(engine, model, keys[0] as string, [...new Set(moved.map(({ now }) => now))]);
  const route = async ({ host, shared, uses }: Group, index: number): Promise<void> => {
    const applies = ({ port }: Port): boolean => !shared.includes(port);
    const redirects = moved.filter(applies).map(({ now, ...port }): Redirect => ({ ...port, to: places.get(now) }));
    const networks = [...new Set(uses.map(({ network }) => network))];
    const request = { index, host, networks, redirects: [...redirects, ...live.filter(applies)] };
    const addresses = await startRouter(context, model, request).catch((error) => {
      context.signal.throwIfAborted();
      return withoutRouter(context, uses, live.filter(applies), error);
    });
    for (const { service, name, network } of addresses ? uses : []) {
      pin(model.services[service] ?? {}, { name, address: addresses?.get(network) ?? NOWHERE });
    }
  };
  await allToTheEnd(concerned.map(route));
  for (const key of keys)
    Object.assign(model.networks ?? {}, { [key]: { name: networkName(model, key), external: true } });
  return model;
}

async function groupsOf(context: RunContext, engine: Engine, model: ComposeModel): Promise<Group[]> {
  const implied = (await isDesktop(engine)) ? DESKTOP_NAMES : [];
  const byAddress = Object.values(model.services).some((it) => pinsOf(it).some((p) => p.address !== "host-gateway"));
  const addresses = ["host-gateway", ...(byAddress ? (await viewHost(engine, context)).addresses : [])];
  const groups = new Map<string, Group>();
  for (const [service, settings] of Object.entries(model.services)) {
    // No address of the host is reached from an internal network. A shared namespace brings its owner's hosts file.
    const network = Object.keys(settings.networks ?? {}).find((key) => {
      const { internal, external } = model.networks?.[key] ?? {};
      return !internal && !external;
    });
    if (network === undefined || settings.network_mode !== undefined) continue;
    const pins = pinsOf(settings);
    const unpinned = implied.filter((name) => !pins.some((it) => it.name === name));
    const shared = sharedWith(context, service);
    for (const { name, address: host } of [
      ...pins.filter(({ address }) => addresses.includes(address)),
      ...unpinned.map((name) => ({ name, address: HOST_NAME })),
    ]) {
      const key = `${host} ${shared}`;
      const group = groups.get(key) ?? { host, shared, uses: [] };
      groups.set(key, group);
      group.uses.push({ service, name, network });
    }
  }
  return [...groups.values()];
}

function sharedWith({ loaded }: RunContext, service: string): number[] {
  const { share = [] } = composeOptions(loaded.manifest.phases.launch?.compose ?? true);
  return share.flatMap((entry) => {
    const [, only = service, port] = /^(?:(.+):)?host-port:(\d+)$/.exec(entry) ?? [];
    return port && only === service ? [Number(port)] : [];
  });
}

/**
 * Where the router finds each of the copy's ports. No container reaches the loopback of a Linux host, so there the
 * port is published a second time, on the host's address in a network of the run's.
 */
async function publishForRouter(
  engine: Engine,
  model: ComposeModel,
  key: string,
  ports: LeasedPublication[],
): Promise<Map<LeasedPublication, Redirect["to"]>> {
  const [desktop, info, networks] = await Promise.all([
    isDesktop(engine),
    engine.info(),
    engine.networks.list({ name: [networkName(model, key)] }),
  ]);
  const pools = networks.find(({ Name }) => Name === networkName(model, key))?.IPAM.Config;
  // A rootless engine publishes outside the namespace that holds its networks.
  const rootless = info.SecurityOptions?.includes("name=rootless");
  const gateway = rootless ? undefined : pools?.find(({ Gateway }) => Gateway?.includes("."))?.Gateway;
  const placeOf = ({ holder, target, protocol, port }: LeasedPublication): Redirect["to"] => {
    const list = model.services[holder]?.ports ?? [];
    const [first, again] = list.filter((it) => it.target === target && it.protocol === protocol);
    if (first === undefined) return undefined;
    if (desktop || first.host_ip === "0.0.0.0") return { port };
    if (first.host_ip !== "127.0.0.1") return { address: first.host_ip, port };
    if (gateway && !again) list.push({ ...first, host_ip: gateway });
    return gateway ? { address: gateway, port } : undefined;
  };
  return new Map(ports.map((publication) => [publication, placeOf(publication)]));
}

/** With a live port to protect the names lead nowhere, as an empty map has it. Otherwise they stay as they are. */
function withoutRouter(
  { journal }: RunContext,
  uses: Group["uses"],
  live: Port[],
  error: unknown,
): Map<string, string> | undefined {
  const name = uses[0]?.name;
  const cause = `the router for ${name} did not start (${messageOf(error)})`;
  if (live.length === 0) {
    journal.warn(`${cause}, so that name leads to the host's own ports and not to the copy's`);
    return undefined;
  }
  const line = JSON.stringify([...new Set(live.map(({ port }) => `host-port:${port}`))]);
  const help = `list the ports that services need in launch.egress.allow, or open the live ones with \`share: ${line}\``;
  journal.warn(`${cause}, so that name leads nowhere, to keep services off the live stack; ${help}`);
  return new Map();
}

function pin(service: ComposeService, { name, address }: Pin): void {
  const others = pinsOf(service).filter((it) => it.name !== name);
  service.extra_hosts = [...others, { name, address }].map((it) => `${it.name}:${it.address}`);
}
