import type { Socket } from "node:net";
import { Duplex } from "node:stream";
import { reset } from "../host/network/splice.js";
import type { Api } from "./api.js";
import { pathIn } from "./names.js";

const DATA = 0;
/** Each of the two channels begins with the port's number. */
const GREETING_BYTES = 2;
/** A pod does not hear that the client has finished sending. Like kubectl, we hang up on it after this much silence. */
const LINGER_MS = 1000;

/**
 * A TCP connection to a pod's port, through the API server. If nothing listens there, it ends with an error.
 * The protocol cannot close one direction alone, so the pod does not hear of `end()`, only of `destroy()`.
 */
export async function dialPod(
  api: Api,
  { namespace, pod, port }: { namespace: string; pod: string; port: number },
  signal?: AbortSignal,
): Promise<Duplex> {
  const path = pathIn(namespace, `pods/${pod}/portforward`);
  const socket = await api.socket(path, ["v4.channel.k8s.io"], { query: { ports: port }, signal });
  const connection = new Duplex({
    read: () => socket.resume(),
    write: (chunk, _, done) => socket.send(Buffer.concat([Buffer.of(DATA), chunk]), () => done()),
    destroy(error, done) {
      socket.terminate();
      done(error);
    },
  });
  const greeted = new Set<number | undefined>();
  let hasData = false;
  socket.on("message", (message: Buffer) => {
    const [channel] = message;
    const data = message.subarray(1 + (greeted.has(channel) ? 0 : GREETING_BYTES));
    greeted.add(channel);
    if (data.length === 0) return;
    // A server that resets the connection after its reply must not cost the client that reply.
    if (channel !== DATA) return void (hasData || connection.destroy(new Error(data.toString())));
    hasData = true;
    if (!connection.push(data)) socket.pause();
  });
  socket.on("close", () => connection.push(null)).resume();
  return connection;
}

export function carry(client: Socket, pod: Duplex): void {
  if (client.destroyed) return void pod.destroy();
  pod.on("error", () => reset(client));
  client.on("close", () => pod.destroy()).on("finish", () => client.destroy());
  pod.on("finish", () => {
    const silence = setTimeout(() => (client.writableLength > 0 ? silence.refresh() : client.end()), LINGER_MS);
    pod.on("data", () => silence.refresh()).on("close", () => clearTimeout(silence));
  });
  client.pipe(pod).pipe(client);
}
