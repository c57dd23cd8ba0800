import type { Socket as UdpSocket } from "node:dgram";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer, type Server, type Socket } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Listener, portsOfRuns } from "../listeners.js";
import { type Address, relayConnection, relayDatagrams, reset } from "../splice.js";
import { Destinations } from "./destinations.js";
import { acceptAt, onLines, sendLine } from "./lines.js";
import { bind, type Close, dialAddress, keyOf, Mirror } from "./mirror.js";
import {
  type AgentHello,
  type AgentRequest,
  type Binding,
  CATCH_PORT,
  type RelayMessage,
  type RelayRequest,
  useAsChannel,
} from "./protocol.js";
import { Router } from "./router.js";
import { nameServers } from "./setup.js";
import { dialledPorts, HAS_IPV6, listenersNow } from "./tables.js";

/** Starts the name of an abstract unix socket that marks a listener on the host as some run's mirror. */
const MARK = "testenv-mirror/";
const IDLE_AFTER_MS = 10 * 60_000;
const GLANCE_BURST_MS = 1_000;

/** Lives on the host, and carries all that enters or leaves the private network. It ends with the agent. */
export async function runRelay(folder: string): Promise<void> {
  const channel = await new Promise<Socket>((resolve) => acceptAt(folder, "agent.sock", resolve));
  useAsChannel(channel);
  process.once("disconnect", () => {
    channel.destroy();
    process.exit();
  });
  const [agent] = await once(process, "message");
  new Relay(folder, agent).serve();
}

class Relay {
  private readonly clients = new Set<Socket>();
  /** The agent answers in the order in which it was asked. */
  private readonly answers: ((handle: unknown) => void)[] = [];
  private readonly inward = new Mirror((binding) => this.openInside(binding));
  private readonly outward = new Mirror((binding) => this.openOnHost(binding));
  private readonly router: Router;
  private readonly destinations: Destinations;
  /** What the network needs whatever the routes are. */
  private readonly fixed: Listener[];
  private insideUdp: Listener[] = [];
  /** The TCP ports on which a command has listened. */
  private readonly commandPorts = new Set<number>();
  private dialled = new Set<number>();
  /** When the processor time that glances have taken will have been earned. */
  private glancesPaidAt = 0;
  private lastAsked = 0;

  constructor(
    private readonly folder: string,
    private readonly agent: AgentHello,
  ) {
    this.destinations = new Destinations(agent.pid);
    this.router = new Router(join(folder, "hosts"), (port) => {
      for (const client of this.clients) sendLine<RelayMessage>(client, { type: "denied", port });
    });
    const listeners = (protocol: Listener["protocol"], addresses: string[], port: number): Listener[] =>
      addresses.filter((it) => HAS_IPV6 || !it.includes(":")).map((address) => ({ protocol, address, port }));
    this.fixed = [
      ...listeners("tcp", ["0.0.0.0", "::"], CATCH_PORT),
      ...listeners("udp", ["127.0.0.1", "::1"], CATCH_PORT),
      ...listeners("udp", nameServers(), 53),
    ];
  }

  serve(): void {
    process.on("message", (_, handle) => this.answers.shift()?.(handle));
    acceptAt(this.folder, "relay.sock", (client) => {
      this.clients.add(client.once("close", () => this.clients.delete(client)));
      onLines<RelayRequest>(client, async ({ routes }) => {
        this.router.use(routes);
        this.lastAsked = performance.now();
        await this.mirrorInside({ retry: true });
        await this.mirrorHost({ retry: true });
        sendLine<RelayMessage>(client, { type: "done", agent: this.agent });
      });
    });
    void this.poll(() => this.mirrorInside(), 15);
    void this.poll(() => this.mirrorHost(), 50);
  }

  /** Takes at most a fortieth of a core, and less while only a kept stack's programs run. */
  private async poll(look: () => Promise<void>, pauseMs: number): Promise<void> {
    while (existsSync(this.folder)) {
      const started = performance.now();
      const looking = look();
      const costMs = performance.now() - started;
      await looking;
      const idle = this.clients.size === 0 || started - this.lastAsked > IDLE_AFTER_MS;
      await sleep(Math.min(Math.max(pauseMs, costMs * 40), 250) * (idle ? 5 : 1));
    }
    process.exit();
  }

  /** What leads to another run's copy or commands stays out. */
  private mirrorHost(options?: { retry: boolean }): Promise<void> {
    const listeners = [...listenersNow("self", "tcp"), ...listenersNow("self", "udp")];
    const marks = readFileSync("/proc/net/unix", "latin1").matchAll(new RegExp(`@${MARK}([^@\\n]+)`, "g"));
    const mirrors = new Set([...marks].map(([, key]) => key));
    const copies = portsOfRuns(listeners);
    const real = listeners.filter((it) => !this.outward.holds(it) && !mirrors.has(keyOf(it)) && !copies.has(it.port));
    const routed = this.router.listeners();
    const isRouted = ({ protocol, port }: Listener): boolean =>
      routed.some((it) => it.address === "0.0.0.0" && it.protocol === protocol && it.port === port);
    // A live port stays closed: a wait for it does not pass, and a command may serve there itself.
    const open = real.filter((it) => !isRouted(it) && !(it.protocol === "tcp" && this.router.denies(it)));
    return this.inward.update([...this.fixed, ...routed, ...open], options);
  }

  private mirrorInside({ retry = false, tcpOnly = false } = {}): Promise<void> {
    const real = (protocol: Listener["protocol"]): Listener[] =>
      listenersNow(this.agent.pid, protocol).filter((it) => !this.inward.holds(it));
    const tcp = real("tcp");
    for (const { port } of tcp) this.commandPorts.add(port);
    if (!tcpOnly) {
      this.insideUdp = real("udp");
      this.reportDialled();
    }
    return this.outward.update([...tcp, ...this.insideUdp], { retry });
  }

  /** A connection to a live port is refused before it comes here, so the router hears of it afterwards. */
  private reportDialled(): void {
    const before = this.dialled;
    this.dialled = new Set(dialledPorts(this.agent.pid));
    for (const port of this.dialled) {
      if (!before.has(port) && !this.commandPorts.has(port)) this.router.route("tcp", { host: "127.0.0.1", port });
    }
  }

  /**
   * A request may tell a service to call back a listener that the command opened a moment ago, so it is held until
   * that listener is on the host. Under steady traffic this takes a tenth of a core, and some requests go unseen.
   */
  private glance(server: Socket): void {
    const now = performance.now();
    if (this.glancesPaidAt > now + GLANCE_BURST_MS) return;
    const before = process.cpuUsage();
    server.cork();
    void this.mirrorInside({ tcpOnly: true }).then(() => server.uncork());
    const { user, system } = process.cpuUsage(before);
    this.glancesPaidAt = Math.max(this.glancesPaidAt, now) + ((user + system) / 1000) * 10;
  }

  private async openInside(binding: Binding): Promise<Close> {
    const socket = (await this.ask({ type: "open", binding })) as Server | UdpSocket | undefined;
    if (socket === undefined) throw new Error("the address is taken");
    socket.on("error", () => {});
    if (binding.protocol === "tcp") socket.on("connection", (client: Socket) => this.carry(client));
    else {
      relayDatagrams(socket as UdpSocket, async (sender) => {
        const named = { host: dialAddress(binding), port: binding.port };
        const wanted = binding.port === CATCH_PORT ? this.destinations.ofDatagram(sender.port) : named;
        return (wanted && this.router.route("udp", wanted)) ?? Promise.reject(new Error("refused"));
      });
    }
    return () => socket.close();
  }

  private carry(client: Socket): void {
    client.on("error", () => {});
    const named: Address = { host: unmapped(client.localAddress), port: client.localPort ?? 0 };
    const wanted = named.port === CATCH_PORT ? this.destinations.ofConnection(client, named.host) : named;
    const target = wanted && this.router.route("tcp", wanted);
    if (!target) reset(client);
    else {
      const server = relayConnection(client, target);
      client.prependListener("data", () => this.glance(server));
    }
  }

  private async openOnHost(binding: Binding): Promise<Close> {
    const key = keyOf(binding);
    const mark = createServer((socket) => socket.destroy()).on("error", () => {});
    mark.listen(`\0${MARK}${key}`);
    const socket = await bind(binding).catch((error: unknown) => {
      mark.close();
      throw error;
    });
    socket.on("error", () => {});
    const { port } = binding;
    if (binding.protocol === "tcp") {
      socket.on("connection", (client: Socket) => {
        // A listener on `::` that IPv4 reached takes IPv4.
        const ipv4 = binding.address === "::" && !unmapped(client.localAddress).includes(":");
        const to = { host: ipv4 ? "127.0.0.1" : dialAddress(binding), port };
        process.send?.({ type: "connect", to } satisfies AgentRequest, client);
      });
    } else {
      await this.ask({ type: "serve", key, to: { host: dialAddress(binding), port } }, socket as UdpSocket);
      socket.close();
    }
    return async () => {
      if (binding.protocol === "tcp") socket.close();
      else await this.ask({ type: "drop", key });
      mark.close();
    };
  }

  private ask(request: AgentRequest, socket?: UdpSocket): Promise<unknown> {
    return new Promise((resolve) => {
      this.answers.push(resolve);
      process.send?.(request, socket);
    });
  }
}

function unmapped(address = ""): string {
  return address.replace(/^::ffff:(?=\d+\.)/, "");
}
