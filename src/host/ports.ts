import { randomInt } from "node:crypto";
import { createSocket, type Socket } from "node:dgram";
import { connect, createServer } from "node:net";

// Below the ephemeral ranges of Linux and macOS, so that no outgoing connection takes a port while it is leased.
const FIRST_PORT = 20_000;
const PORT_COUNT = 10_000;

/**
 * A lease is a UDP socket on the port 10,000 below. The kernel gives that to one process only, whatever its user
 * or checkout, and takes it back when the process dies.
 */
export class PortLeases {
  /** The leases of the manifest's port placeholders, by key. */
  readonly named: Map<string, number>;
  private readonly locks = new Map<number, Socket>();
  private readonly avoided = new Set<number>();

  /** `inherited` are the ports of a stack that another process leased and launched. */
  constructor(
    private readonly inherited: readonly number[] = [],
    named: Record<string, number> = {},
    /** By key, the ports of the stack whose place this one takes. */
    private readonly former: Record<string, number> = {},
  ) {
    this.named = new Map(Object.entries(named));
  }

  /** A host port that is free for TCP and UDP alike, and that no other run can lease while this one lives. */
  async lease(key = ""): Promise<number> {
    const former = Object.hasOwn(this.former, key) ? this.former[key] : undefined;
    if (former !== undefined && !this.locks.has(former) && (await this.leaseExact(former))) return former;
    for (let tried = 0; tried < PORT_COUNT; tried++) {
      const port = FIRST_PORT + randomInt(PORT_COUNT);
      if (await this.leaseExact(port)) return port;
    }
    throw new Error(`found no free port from ${FIRST_PORT} to ${FIRST_PORT + PORT_COUNT - 1}`);
  }

  /** False when the port is taken, or outside the range that is leased. */
  async leaseExact(port: number): Promise<boolean> {
    if (port < FIRST_PORT || port >= FIRST_PORT + PORT_COUNT || this.avoided.has(port)) return false;
    const lock = await bindUdp(port - PORT_COUNT);
    if (lock === undefined) return false;
    if (await isFree(port)) this.locks.set(port, lock);
    else lock.close();
    return this.locks.has(port);
  }

  /** Whether this run leased the port. */
  holds(port: number): boolean {
    return this.locks.has(port) || this.inherited.includes(port);
  }

  /** Never leases these: ports that containers publish need not be bound on this host. */
  avoid(ports: Iterable<number>): void {
    for (const port of ports) this.avoided.add(port);
  }

  close(): void {
    for (const lock of this.locks.values()) lock.close();
    this.locks.clear();
  }
}

async function isFree(port: number): Promise<boolean> {
  const udp = await bindUdp(port);
  if (udp === undefined) return false;
  udp.close();
  return hasNoListener(port);
}

/** On macOS a listener on one of the two addresses does not keep us from the other. */
export async function hasNoListener(port: number): Promise<boolean> {
  return (await canListen(port, "127.0.0.1")) && canListen(port, "0.0.0.0");
}

function bindUdp(port: number): Promise<Socket | undefined> {
  return new Promise((resolve) => {
    const socket = createSocket("udp4").unref();
    socket.once("error", () => socket.close(() => resolve(undefined)));
    socket.bind({ port, address: "127.0.0.1", exclusive: true }, () => resolve(socket));
  });
}

export function canListen(port: number, host: string): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer((socket) => socket.destroy());
    server.once("error", () => resolve(false));
    server.listen({ port, host, exclusive: true }, () => server.close(() => resolve(true)));
  });
}

export function accepts({
  host,
  port,
  timeoutMs,
}: {
  host: string;
  port: number;
  timeoutMs?: number;
}): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect({ host, port, autoSelectFamily: true, timeout: timeoutMs }).once("error", () =>
      resolve(false),
    );
    socket.once("timeout", () => socket.destroy(new Error("timed out")));
    socket.once("connect", () => {
      socket.destroy();
      resolve(true);
    });
  });
}
