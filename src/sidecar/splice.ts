import { once } from "node:events";
import { connect, type Socket } from "node:net";
import type { Duplex } from "node:stream";

export async function dial({ address, port }: { address: string; port: number }): Promise<Socket> {
  const socket = connect({ host: address, port, noDelay: true });
  await once(socket, "connect");
  return socket.on("error", () => socket.destroy());
}

/** Joins two connections. Either side may finish sending and go on reading. */
export function splice(one: Duplex, other: Duplex): void {
  for (const [from, to] of [
    [one, other],
    [other, one],
  ] as const) {
    from.allowHalfOpen = true;
    from.on("error", () => to.destroy());
    from.on("close", () => to.end(() => to.destroy()));
    if (from.destroyed) to.destroy();
    else from.pipe(to);
  }
}
