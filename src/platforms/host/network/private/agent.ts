import type { Socket as UdpSocket } from "node:dgram";
import { connect, isIPv6, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { relayDatagrams, reset, splice } from "../splice.js";
import { connectTo } from "./lines.js";
import { bind } from "./mirror.js";
import { type AgentHello, type AgentRequest, useAsChannel } from "./protocol.js";

const RELAY_WAIT_MS = 60_000;

/** Lives in the private network, and makes there the sockets that the relay asks for. It ends with the relay. */
export async function runAgent(folder: string, spawns: boolean): Promise<void> {
  const spawner = spawns ? (await import("./spawner.js")).serveLaunchers(folder) : undefined;
  const channel = await reachRelay(folder);
  useAsChannel(channel);
  const served = new Map<string, UdpSocket>();
  let queue: Promise<unknown> = Promise.resolve();

  const answer = async (request: AgentRequest, handle: unknown): Promise<void> => {
    if (request.type === "serve") {
      served.set(
        request.key,
        (handle as UdpSocket).on("error", () => {}),
      );
      relayDatagrams(handle as UdpSocket, () => request.to);
    } else if (request.type === "drop") {
      served.get(request.key)?.close();
      served.delete(request.key);
    }
    const socket = request.type === "open" ? await bind(request.binding).catch(() => undefined) : undefined;
    await new Promise((sent) => process.send?.({}, socket, {}, sent));
    socket?.close();
  };
  process.on("message", (request: AgentRequest, handle) => {
    if (request.type !== "connect") queue = queue.then(() => answer(request, handle));
    else if (handle) {
      const { host, port } = request.to;
      // The firewall lets what comes from loopback through to any address.
      const localAddress = isIPv6(host) ? "::1" : "127.0.0.1";
      const client = handle as Socket;
      const server = connect({ host, port, localAddress, noDelay: true }).once("error", () => reset(client));
      splice(client.setNoDelay(), server);
    }
  });
  process.once("disconnect", async () => {
    await spawner?.endCommands();
    channel.destroy();
    process.exit();
  });
  process.send?.({ pid: process.pid, spawns } satisfies AgentHello);
}

async function reachRelay(folder: string): Promise<Socket> {
  for (;;) {
    try {
      return await connectTo(folder, "agent.sock");
    } catch (error) {
      if (performance.now() > RELAY_WAIT_MS) throw error;
      await sleep(performance.now() / 20);
    }
  }
}
