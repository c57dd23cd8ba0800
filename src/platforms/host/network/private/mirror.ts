import { createSocket, type Socket as UdpSocket } from "node:dgram";
import { once } from "node:events";
import { createServer, isIPv6, type Server } from "node:net";
import type { Listener } from "../listeners.js";
import type { Binding } from "./protocol.js";

const RETRY_MS = 1_000;

export type Close = () => unknown;

export function keyOf({ protocol, address, port }: Listener): string {
  return `${protocol}/${address}/${port}`;
}

/** Keeps a socket open on one side for each listener on the other. */
export class Mirror {
  private readonly held = new Map<string, { opened: Promise<Close | undefined>; closed?: Promise<unknown> }>();
  /** When each address was last found taken. */
  private readonly taken = new Map<string, number>();

  constructor(private readonly open: (binding: Binding) => Promise<Close>) {}

  /** Whether the socket is one of ours, which must not be mirrored back. */
  holds(listener: Listener): boolean {
    return this.held.has(keyOf(listener));
  }

  async update(listeners: Listener[], { retry = false } = {}): Promise<void> {
    const wanted = new Map(listeners.map((listener) => [keyOf(listener), listener]));
    for (const [key, time] of this.taken) if (retry || performance.now() - time > RETRY_MS) this.taken.delete(key);
    for (const [key, entry] of this.held) {
      if (!wanted.has(key)) entry.closed ??= entry.opened.then((close) => close?.()).then(() => this.held.delete(key));
    }
    const closing = [...this.held.values()].flatMap(({ closed }) => closed ?? []);
    if (closing.length > 0) await Promise.all(closing);
    for (const [key, listener] of wanted) {
      if (this.held.has(key) || this.taken.has(key)) continue;
      // The tables do not say whether `::` takes IPv4 too. It cannot when another socket does.
      const ipv6Only = listener.address === "::" && wanted.has(keyOf({ ...listener, address: "0.0.0.0" }));
      const opened = this.open({ ...listener, ipv6Only }).catch(() => {
        this.held.delete(key);
        this.taken.set(key, performance.now());
        return undefined;
      });
      this.held.set(key, { opened });
    }
    await Promise.all([...this.held.values()].map(({ opened }) => opened));
  }
}

export async function bind({ protocol, address, port, ipv6Only }: Binding): Promise<Server | UdpSocket> {
  const type = isIPv6(address) ? "udp6" : "udp4";
  // A name server's address is bound beside a mirror of 0.0.0.0:53.
  const socket =
    protocol === "tcp"
      ? createServer({ pauseOnConnect: true }).listen({ host: address, port, ipv6Only, backlog: 4096 })
      : createSocket({ type, ipv6Only, reuseAddr: port === 53 }).bind(port, address);
  try {
    await once(socket, "listening");
  } catch (error) {
    socket.close();
    throw error;
  }
  return socket;
}

/** Where a listener is dialled from its own side. */
export function dialAddress({ address }: Listener): string {
  return { "0.0.0.0": "127.0.0.1", "::": "::1" }[address] ?? address;
}
