import type { ContainerSummary } from "../docker/container-types.js";
import type { Engine } from "../docker/engine.js";
import { EngineUnreachableError } from "../docker/errors.js";
import { dialHost, publishing } from "../docker/publishing.js";
import { COMPOSE_PROJECT } from "../isolation/labels.js";
import { type LiveClues, liveProjects } from "../isolation/live-projects.js";
import type { RunContext } from "./context.js";
import { containerShot, listVolumes } from "./live-snapshot.js";

/** The stack beside ours. With no live stack running here, or no engine, `projects` is empty. */
export interface LiveStack {
  projects: string[];
  /** Every host port that it publishes. */
  ports: ReadonlySet<number>;
  /** Where this process dials a service's published port (its first, unless one is named). */
  address(service: string, containerPort?: number): { host: string; port: number } | undefined;
  /** The id of a running container of the service. */
  container(service: string): string | undefined;
}

const NONE: LiveStack = { projects: [], ports: new Set(), address: () => undefined, container: () => undefined };

export async function findLive(context: RunContext): Promise<LiveStack> {
  const engine = await optionalEngine(context);
  if (!engine) return NONE;
  const { signal } = context;
  const [listed, volumes, published] = await Promise.all([
    engine.containers.list({ label: [COMPOSE_PROJECT], status: ["running", "paused"] }, { signal }),
    listVolumes(engine, signal),
    publishing(engine, context.environment()),
  ]);
  const { projects: own, layout } = context.ledger.record;
  const others = listed
    .map((summary) => ({ ...containerShot(summary), ports: publishedPorts(summary) }))
    .filter(({ project, oneOff }) => !oneOff && !own.includes(project) && project !== layout?.project)
    .sort((a, b) => a.name.localeCompare(b.name));
  const found = liveProjects({ containers: others, networks: [], volumes, tags: {} }, liveClues(context));
  const containers = others.filter(({ project }) => found.includes(project));
  const of = (name: string): typeof containers => containers.filter(({ service }) => service === name);
  return {
    projects: [...new Set(containers.map(({ project }) => project))],
    ports: new Set(containers.flatMap(({ ports }) => ports.map(({ PublicPort }) => PublicPort))),
    address(service, containerPort) {
      const tcp = of(service).flatMap(({ ports }) => ports.filter(({ Type }) => Type === "tcp"));
      // The engine forgets the compose file's order, but the test stack's layout has it.
      const wanted = containerPort ?? context.ledger.record.layout?.services[service]?.ports[0]?.containerPort;
      const port = tcp.find(({ PrivatePort }) => PrivatePort === wanted) ?? (containerPort ? undefined : tcp[0]);
      return port && { host: dialHost(published, port.IP), port: port.PublicPort };
    },
    container: (service) => of(service)[0]?.id,
  };
}

export function liveClues({ loaded, place, ledger }: RunContext): LiveClues {
  const project = loaded.manifest.live?.project;
  return { project, repo: place.repo, src: place.src, ownProjects: ledger.record.ownProjects };
}

/** The run's client; undefined when no engine answers and the run needs none. */
export async function optionalEngine(context: RunContext): Promise<Engine | undefined> {
  try {
    return await context.engine();
  } catch (error) {
    if (error instanceof EngineUnreachableError && !context.ledger.record.docker) return undefined;
    throw error;
  }
}

interface Published {
  IP?: string;
  PrivatePort: number;
  PublicPort: number;
  Type: string;
}

/** Lowest container port first, and IPv4 before IPv6. */
function publishedPorts({ Ports }: ContainerSummary): Published[] {
  const isV6 = ({ IP }: Published): number => Number(IP?.includes(":") ?? false);
  return (Ports ?? [])
    .filter((port): port is Published => port.PublicPort !== undefined)
    .sort((a, b) => a.PrivatePort - b.PrivatePort || isV6(a) - isV6(b));
}
