// Part of the sidecar's bundle too, so it imports only Node's own modules.
import { createSocket, type RemoteInfo, type Socket as UdpSocket } from "node:dgram";
import { once } from "node:events";
import { connect, isIPv6, type Socket } from "node:net";

const UDP_IDLE_MS = 60_000;
const SMALLEST_READ_BYTES = 16 * 1024;
const LARGEST_READ_BYTES = 1024 * 1024;

export interface Address {
  host: string;
  port: number;
}

export async function dial({ host, port }: Address): Promise<Socket> {
  const socket = connect({ host, port, noDelay: true, allowHalfOpen: true });
  await once(socket, "connect");
  return socket.on("error", () => socket.destroy());
}

/** Joins two connections. Either side may finish sending and go on reading, and a reset is passed on as one. */
export function splice(one: Socket, other: Socket): void {
  for (const [from, to] of [
    [one, other],
    [other, one],
  ] as const) {
    passEnding(from, to);
    from.pipe(to);
  }
}

/**
 * Carries an accepted connection to `target`, and resets it when nothing answers there.
 * Faster than `dial` and `splice` for large replies, which it reads into one buffer that it uses again.
 * Returns the connection to `target`.
 */
export function relayConnection(client: Socket, target: Address): Socket {
  let buffer = Buffer.allocUnsafeSlow(SMALLEST_READ_BYTES);
  const callback = (length: number): boolean => {
    client.write(buffer.subarray(0, length), () => client.writableLength === 0 && server.resume());
    if (length === buffer.length && length < LARGEST_READ_BYTES) buffer = Buffer.allocUnsafeSlow(length * 4);
    // The buffer is free again once the kernel has taken all of it.
    return client.writableLength === 0;
  };
  const { host, port } = target;
  const server = connect({ host, port, noDelay: true, onread: { buffer: () => buffer, callback } });
  passEnding(server, client.setNoDelay());
  passEnding(client, server);
  server.on("end", () => client.end());
  return client.pipe(server);
}

function passEnding(from: Socket, to: Socket): void {
  from.allowHalfOpen = true;
  // What came before the reset, such as a server's last error message, goes first.
  from.on("error", () => (to.connecting || !to.writable ? to.destroy() : to.write("", () => reset(to))));
  from.on("close", (failed) => failed || to.end(() => to.destroy()));
  if (from.destroyed) to.destroy();
}

export function reset(socket: Socket): void {
  // Only TCP has resets, and Node cannot send one once it has begun to shut the socket down.
  if (socket.writable && socket.localPort !== undefined) socket.resetAndDestroy();
  else socket.destroy();
}

/** Each sender gets a socket of its own toward `target`, so that replies find their way back. */
export function relayDatagrams(listener: UdpSocket, target: (sender: RemoteInfo) => Address | Promise<Address>): void {
  const flows = new Map<string, { socket: Promise<UdpSocket>; idle: NodeJS.Timeout }>();
  const close = (key: string): void => {
    const flow = flows.get(key);
    flows.delete(key);
    clearTimeout(flow?.idle);
    flow?.socket.then((socket) => socket.close()).catch(() => {});
  };
  const open = async (key: string, sender: RemoteInfo): Promise<UdpSocket> => {
    const { host, port } = await target(sender);
    const socket = createSocket(isIPv6(host) ? "udp6" : "udp4", (answer) => {
      if (flows.get(key)?.idle.refresh()) listener.send(answer, sender.port, sender.address);
    });
    // A datagram that cannot be sent is lost, like any other.
    const connected = once(socket.on("error", () => {}).unref(), "connect");
    socket.connect(port, host);
    await connected.catch(() => {});
    return socket;
  };
  listener.on("message", (message, sender) => {
    const key = `${sender.address}:${sender.port}`;
    const flow = flows.get(key) ?? { socket: open(key, sender), idle: setTimeout(close, UDP_IDLE_MS, key).unref() };
    flows.set(key, flow);
    flow.idle.refresh();
    flow.socket.then((socket) => socket.send(message)).catch(() => close(key));
  });
  listener.on("close", () => {
    for (const key of flows.keys()) close(key);
  });
}
