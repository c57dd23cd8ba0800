import { createSocket, type RemoteInfo, type Socket as UdpSocket } from "node:dgram";
import type { Socket } from "node:net";
import type { Relay } from "./protocol.js";
import { dial, splice } from "./splice.js";
import type { Names } from "./stack.js";

const UDP_IDLE_MS = 60_000;

/** When the service does not listen the caller hangs up at once, as the engine's own proxy does: readiness reads that. */
export async function relayConnection(socket: Socket, { host, port }: Relay, names: Names): Promise<void> {
  splice(socket, await dial({ address: await names.inside(host), port }));
}

/** Each sender gets a socket of its own toward the service, so that replies find their way back. */
export function relayDatagrams(listener: UdpSocket, { host, port }: Relay, names: Names): void {
  const flows = new Map<string, { socket: UdpSocket; address: Promise<string>; idle: NodeJS.Timeout }>();
  const close = (key: string): void => {
    const flow = flows.get(key);
    flows.delete(key);
    clearTimeout(flow?.idle);
    flow?.socket.close();
  };
  listener.on("message", (message: Buffer, sender: RemoteInfo) => {
    const key = `${sender.address}:${sender.port}`;
    const flow = flows.get(key) ?? {
      socket: createSocket("udp4", (answer) => listener.send(answer, sender.port, sender.address)).on(
        "error",
        () => {},
      ),
      address: names.inside(host),
      idle: setTimeout(close, UDP_IDLE_MS, key),
    };
    flows.set(key, flow);
    flow.idle.refresh();
    flow.address.then((address) => flow.socket.send(message, port, address)).catch(() => close(key));
  });
  listener.on("close", () => {
    for (const key of flows.keys()) close(key);
  });
}
