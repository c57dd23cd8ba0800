import type { RunContext } from "../../../context.js";
import { realPath } from "../../../host/paths.js";
import { compareText } from "../../../host/text-order.js";
import type { UsedPath } from "../../../isolation/foreign.js";
import { COMPOSE_PROJECT, COMPOSE_SERVICE } from "../../../isolation/labels.js";
import { type LivePort, type LiveStack, NO_LIVE_STACK } from "../../live.js";
import { optionalEngine } from "../connection.js";
import type { ContainerSummary } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";
import { dialHost, publishing } from "../engine/publishing.js";
import { type Inventory, nameOf, portsOf, publishedPorts, readInventory } from "../inventory.js";
import { findCheckouts, inEachCheckout } from "./checkouts.js";
import { fixedNames, type LiveClues, liveProjects, unsettledProjects } from "./projects.js";
import type { Snapshot } from "./snapshot.js";
import { containerSnapshot, snapshotOf } from "./take-snapshot.js";

/** Looks afresh on each call, and needs no plan. */
export async function findLive(context: RunContext): Promise<LiveStack> {
  const engine = await optionalEngine(context);
  if (!engine) return NO_LIVE_STACK;
  const [{ projects, containers }, publishedOn] = await Promise.all([
    readInventory(context).then((inventory) => liveIn(context, inventory)),
    publishing(engine, context.environment()),
  ]);
  const published = (await Promise.all(containers.map((container) => livePorts(engine, container)))).flat();
  const running = containers.filter((container) => isRunning(container) && !containerSnapshot(container).oneOff);
  const of = (name: string): ContainerSummary[] => running.filter(({ Labels }) => Labels[COMPOSE_SERVICE] === name);
  return {
    projects: [...new Set(running.flatMap(({ Labels }) => Labels[COMPOSE_PROJECT] ?? []))],
    allProjects: projects,
    published,
    ports: new Set(published.map(({ port }) => port)),
    hosts: Object.fromEntries(containers.filter(isRunning).flatMap(addressesOf)),
    address(service, containerPort) {
      const tcp = of(service).flatMap(tcpPorts);
      // The engine forgets the compose file's order, but the test stack's layout has it.
      const wanted = containerPort ?? context.ledger.record.layout?.services[service]?.ports[0]?.containerPort;
      const port = tcp.find(({ target }) => target === wanted) ?? (containerPort ? undefined : tcp[0]);
      return port && { host: dialHost(publishedOn, port.address), port: port.port };
    },
    host: publishedOn.dial,
    exec(service, request) {
      const [container] = of(service);
      return container && engine.execs.run(container.Id, request).then((exitCode) => ({ exitCode, timedOut: false }));
    },
  };
}

/** The host paths that hold the live stack's data, whether it is running, stopped or down. */
export async function liveDataPaths(context: RunContext): Promise<UsedPath[]> {
  const [{ findDataPaths }, engine] = await Promise.all([import("./data-paths.js"), optionalEngine(context)]);
  if (!engine) return findDataPaths(context, { containers: [], volumes: [] });
  const inventory = await readInventory(context);
  const { projects, containers } = await liveIn(context, inventory);
  const mounted = new Set(containers.flatMap(({ Mounts }) => Mounts.map(({ Name }) => Name)));
  const volumes = inventory.volumes.filter(
    ({ Name, Labels }) => mounted.has(Name) || projects.includes(Labels?.[COMPOSE_PROJECT] ?? ""),
  );
  return findDataPaths(context, { containers, volumes });
}

/** What is known of the live stack without reading anything. */
export function liveClues({ loaded, place, ledger }: RunContext): LiveClues {
  const { ownProjects, projects, layout } = ledger.record;
  const src = place.origin ?? place.src;
  const runProjects = [...projects, ...(layout?.project === undefined ? [] : [layout.project])];
  return { project: loaded.manifest.live?.project, repo: place.repo, src, ownProjects, runProjects };
}

/** Asks git and Compose too, but only when the engine has a project that `liveClues` leaves open. */
export async function gatherClues(context: RunContext, engine: Snapshot): Promise<LiveClues> {
  const clues = liveClues(context);
  const open = unsettledProjects(engine, clues);
  if (open.length === 0) return clues;
  const started = engine.containers.flatMap(({ project, folder }) => (folder && open.includes(project) ? folder : []));
  const [model, checkouts] = await Promise.all([
    import("./own-stack.js").then(({ readOwnStack }) => readOwnStack(context)),
    findCheckouts(context, started),
  ]);
  context.signal.throwIfAborted();
  return {
    ...clues,
    ownProjects: [...clues.ownProjects, ...(model ? [model.name] : [])],
    checkouts: inEachCheckout(realPath(clues.src), checkouts),
    fixed: model && fixedNames(model),
  };
}

async function liveIn(
  context: RunContext,
  inventory: Inventory,
): Promise<{ projects: string[]; containers: ContainerSummary[] }> {
  const snapshot = snapshotOf(inventory);
  const projects = liveProjects(snapshot, await gatherClues(context, snapshot));
  const isLive = (container: ContainerSummary): boolean => {
    const { project, slot, oneOff } = containerSnapshot(container);
    // `compose run --service-ports` serves live data, but a `docker run` of a built image only inherits the label.
    const byCompose = !oneOff || "com.docker.compose.oneoff" in container.Labels;
    return projects.includes(project) && slot === undefined && byCompose;
  };
  return {
    projects,
    containers: inventory.containers.filter(isLive).sort((a, b) => compareText(nameOf(a), nameOf(b))),
  };
}

async function livePorts(engine: Engine, container: ContainerSummary): Promise<LivePort[]> {
  const { project, service, name, oneOff } = containerSnapshot(container);
  const running = isRunning(container);
  const ports = oneOff && !running ? [] : await portsOf(engine, container);
  return ports
    .filter(({ port }) => port !== 0)
    .map(({ port, protocol, address }) => ({ port, protocol, address, project, service, container: name, running }));
}

function addressesOf(container: ContainerSummary): [address: string, name: string][] {
  return Object.values(container.NetworkSettings.Networks)
    .flatMap(({ IPAddress, GlobalIPv6Address }) => [IPAddress, GlobalIPv6Address])
    .flatMap((address): [string, string][] => (address ? [[address, nameOf(container)]] : []));
}

function isRunning({ State }: ContainerSummary): boolean {
  return State === "running" || State === "paused";
}

/** Lowest container port first, and IPv4 before IPv6. */
function tcpPorts(container: ContainerSummary): ReturnType<typeof publishedPorts> {
  const isV6 = ({ address }: { address: string }): number => Number(address.includes(":"));
  return publishedPorts(container)
    .filter(({ protocol }) => protocol === "tcp")
    .sort((a, b) => a.target - b.target || isV6(a) - isV6(b));
}
