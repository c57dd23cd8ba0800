import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer, isIPv6, type Socket } from "node:net";
import type { RunContext } from "../../../context.js";
import { canListen, hasNoListener } from "../../../host/ports.js";
import { compareText } from "../../../host/text-order.js";
import { firstFew } from "../../../result/excerpt.js";
import { copyRoutes, type DeniedPort, type Forward, type Port, type PortRoutes } from "../../routes.js";
import { liveDatabaseFolders } from "./databases.js";
import { listenersOf, MARK } from "./listeners.js";
import type { Means } from "./means.js";
import { relayConnection, relayDatagrams } from "./splice.js";

const ADDRESSES = process.platform === "linux" ? [MARK, "127.0.0.1", "::1"] : ["127.0.0.1", "::1"];
const NO_IPV6 = ["EADDRNOTAVAIL", "EAFNOSUPPORT"];

/** Listens on the compose files' own ports: all of them or none, and only where there is nothing live to deny. */
export function listenMeans(context: RunContext): Means {
  const relays = new Relays();
  const obstacle = async ({ forwards, denied }: PortRoutes): Promise<string | undefined> => {
    const [held] = await relays.heldByOthers([...denied, ...forwards]);
    if (held) return heldPhrase(held, denied);
    const [database] = context.loaded.manifest.phases.launch ? await liveDatabaseFolders(context) : [];
    if (database) return `it cannot hide the live database in ${database}`;
    const low = forwards.find((it) => it.port < 1024 && !relays.has(it));
    const barred = low && !(await canListen(low.port, "127.0.0.1")) && !relays.has(low);
    return barred ? `this user cannot listen on port ${low.port}` : undefined;
  };
  return {
    describe: ({ forwards }) => `the run listens on ${portList(forwards)}`,
    obstacle,
    open: async (routes) => (await obstacle(routes)) ?? relays.openAll(routes.forwards),
    wrap: (program) => program,
    sync: () => relays.follow(context),
    close: async () => relays.close(),
  };
}

/** Until the copy is launched nothing leads to it, and the compose files' ports may lead to another run's. */
export async function heldByOtherRuns(context: RunContext, forwards: Forward[]): Promise<DeniedPort[]> {
  if (forwards.length > 0 || process.platform !== "linux" || !context.loaded.manifest.phases.launch?.compose) return [];
  const marks = (await listenersOf()).filter(({ address }) => address === MARK);
  if (marks.length === 0) return [];
  const model = await (await import("../../docker/live/own-stack.js")).readOwnStack(context);
  const ranges = Object.values(model?.services ?? {})
    .flatMap(({ ports = [] }) => ports)
    .map(({ published }) => String(published).split("-").map(Number));
  return marks
    .filter(({ port }) => ranges.some(([first = 0, last = first]) => first <= port && port <= last))
    .map(({ port, protocol }) => ({ port, protocol, holder: "another run" }));
}

export function heldPhrase({ port }: Port, denied: PortRoutes["denied"]): string {
  return `${denied.find((it) => it.port === port)?.holder ?? "another program"} listens on port ${port}`;
}

export function portList(ports: Port[]): string {
  return firstFew([...new Set(ports.map(({ port }) => `localhost:${port}`))], 8) || "no port";
}

/** This process's listeners on the host's loopback, each of which leads to the copy. */
export class Relays {
  private inForce = false;
  private readonly ports = new Map<string, { to: Forward["to"]; opened: Promise<string | undefined>; end(): void }>();

  /** Asks the system's table, since on macOS a bind to 127.0.0.1 succeeds beside a wildcard listener and takes its clients. */
  async heldByOthers<T extends Port & Pick<DeniedPort, "isUnlisted">>(ports: T[]): Promise<T[]> {
    const foreign = ports.filter((port) => !this.has(port));
    if (foreign.length === 0) return [];
    const listeners = await listenersOf("self", [...new Set(foreign.map(({ protocol }) => protocol))]);
    const taken = new Set([...listeners, ...foreign.filter(({ isUnlisted }) => isUnlisted)].map(keyOf));
    // netstat shows a sandboxed caller less than there is.
    for (const it of process.platform === "linux" ? [] : foreign) {
      const probed = it.protocol === "tcp" && it.port >= 1024 && !taken.has(keyOf(it));
      if (probed && !(await hasNoListener(it.port))) taken.add(keyOf(it));
    }
    return foreign.filter((port) => taken.has(keyOf(port)) && !this.has(port));
  }

  has(port: Port): boolean {
    return this.ports.has(keyOf(port));
  }

  /** All or none. The lowest goes first, so of two runs that start together one gets all. */
  async openAll(forwards: Forward[]): Promise<string | undefined> {
    for (const forward of forwards.toSorted((a, b) => a.port - b.port || compareText(a.protocol, b.protocol))) {
      const obstacle = await this.open(forward);
      if (obstacle === undefined) continue;
      this.close();
      return obstacle;
    }
    this.inForce = true;
    return undefined;
  }

  /** Resolves to the ports that others hold. One that only root may have just stays closed. */
  async openFree(forwards: Forward[]): Promise<Port[]> {
    const held = await this.heldByOthers(forwards);
    const free = forwards.filter((it) => !held.includes(it));
    await Promise.all(free.map((forward) => this.open(forward)));
    this.inForce = true;
    return [...held, ...(await this.heldByOthers(free))];
  }

  /** Takes up the services that a running script has started. */
  async follow(context: RunContext): Promise<void> {
    if (this.inForce) await this.openFree(copyRoutes(context).forwards);
  }

  /** Resolves to why the port cannot be had, if so. */
  private open(forward: Forward): Promise<string | undefined> {
    const key = keyOf(forward);
    const known = this.ports.get(key);
    if (known) return Object.assign(known, { to: forward.to }).opened;
    const ending = new AbortController();
    const target = (): Forward["to"] => this.ports.get(key)?.to ?? forward.to;
    const opened = listen(forward, target, ending.signal).catch(({ code }: NodeJS.ErrnoException) => {
      if (!ending.signal.aborted) this.ports.delete(key);
      ending.abort();
      if (code === "EADDRINUSE") return heldPhrase(forward, []);
      return `this user cannot listen on port ${forward.port} (${code})`;
    });
    this.ports.set(key, { to: forward.to, opened, end: () => ending.abort() });
    return opened;
  }

  close(): void {
    this.inForce = false;
    for (const { end } of this.ports.values()) end();
    this.ports.clear();
  }
}

async function listen({ port, protocol }: Port, target: () => Forward["to"], signal: AbortSignal): Promise<undefined> {
  const clients = new Set<Socket>();
  signal.addEventListener("abort", () => {
    for (const client of clients) client.destroy();
  });
  const serve = (client: Socket): void => {
    clients.add(client.once("close", () => clients.delete(client)));
    relayConnection(client, target());
  };
  for (const host of ADDRESSES) {
    const listener =
      protocol === "udp"
        ? createSocket({ type: isIPv6(host) ? "udp6" : "udp4", signal })
        : createServer({ allowHalfOpen: true }, serve);
    // Once it listens, an error concerns one client only.
    const listening = once(
      listener.unref().on("error", () => {}),
      "listening",
      { signal },
    );
    if ("bind" in listener) relayDatagrams(listener.bind({ address: host, port, exclusive: true }), target);
    else listener.listen({ host, port, exclusive: true, backlog: 4096, signal });
    await listening.catch((error) => {
      if (!isIPv6(host) || !NO_IPV6.includes(error.code)) throw error;
    });
  }
}

function keyOf({ port, protocol }: Port): string {
  return `${port}/${protocol}`;
}
