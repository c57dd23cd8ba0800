import type { RunContext } from "../context.js";
import { sharedHazards } from "../providers/declarations.js";

export interface Port {
  port: number;
  protocol: "tcp" | "udp";
}

/** A port that the stack's files name, and where this process reaches it in the copy. */
export interface Forward extends Port {
  service: string;
  containerPort: number;
  to: { host: string; port: number };
}

export interface DeniedPort extends Port {
  /** Such as `container shop-db`. */
  holder: string;
  /** It is open, though nothing listens on it. */
  isUnlisted?: boolean;
}

/** Where a command's connections to this host have to go. */
export interface PortRoutes {
  /** `localhost:port` leads to the copy. Empty until the stack is launched. */
  forwards: Forward[];
  /** The live stack's ports. One that is among `forwards` too leads to the copy. */
  denied: DeniedPort[];
  /** The names of the live containers, by their own addresses. Only a private network can deny those. */
  deniedHosts: Record<string, string>;
  /** `service:port`, with the container's own port, leads to the copy. */
  services: Forward[];
}

export async function portRoutes(context: RunContext): Promise<PortRoutes> {
  return { ...copyRoutes(context), ...(await liveRoutes(context)) };
}

/** The part of the routes that the run record alone tells. */
export function copyRoutes(context: RunContext): Pick<PortRoutes, "forwards" | "services"> {
  const shared = sharedPorts(context);
  const { layout, scriptServices } = context.ledger.record;
  const published = [layout?.services, scriptServices]
    .flatMap((services = {}) => Object.entries(services))
    .flatMap(([service, { ports }]) =>
      ports.map(({ containerPort, protocol, host, port, was = [] }) => ({
        was,
        route: { service, containerPort, protocol, to: { host, port } },
      })),
    );
  const forwards = published.flatMap(({ was, route }) =>
    was.filter((port) => !shared.has(port) && port !== route.to.port).map((port) => ({ ...route, port })),
  );
  return {
    // Two services may publish one number on different addresses. The first gets it.
    forwards: [...new Map(forwards.toReversed().map((it) => [`${it.port}/${it.protocol}`, it])).values()].reverse(),
    services: published.map(({ route }) => ({ ...route, port: route.containerPort })),
  };
}

export async function liveRoutes(context: RunContext): Promise<Pick<PortRoutes, "denied" | "deniedHosts">> {
  const stack = await context.findLive();
  const live = stack.published.flatMap(
    ({ port, protocol, container, holder = `the live container ${container}`, isUnlisted }): DeniedPort[] =>
      protocol === "tcp" || protocol === "udp" ? [{ port, protocol, holder, ...(isUnlisted && { isUnlisted }) }] : [],
  );
  // The engine lists a port once for IPv4 and once for IPv6.
  const published = new Map(live.map((it) => [`${it.port}/${it.protocol}`, it])).values();
  const shared = sharedPorts(context);
  const denied = [...published, ...liveTargetPorts(context)].filter(({ port }) => !shared.has(port));
  return { denied, deniedHosts: stack.hosts };
}

/** A live stack that is not in Docker is known only by its addresses in the manifest. */
function liveTargetPorts({ loaded }: RunContext): DeniedPort[] {
  return Object.entries(loaded.manifest.live?.targets ?? {}).flatMap(([name, url]) => {
    const port = /^(?:\w+:\/\/(?:localhost|127\.0\.0\.1|\[::1\]))?:(\d+)/.exec(url)?.[1];
    return port ? [{ port: Number(port), protocol: "tcp", holder: `the live target ${name}` } as const] : [];
  });
}

function sharedPorts({ loaded }: RunContext): Set<number> {
  const share = sharedHazards(loaded);
  return new Set(share.flatMap((entry) => /^host-port:(\d+)$/.exec(entry)?.[1] ?? []).map(Number));
}
