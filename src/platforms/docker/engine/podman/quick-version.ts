import { Agent, createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { listenIn } from "../../../socket.js";
import type { Transport } from "../transport.js";

/**
 * Lends `use` a `DOCKER_HOST` for calls that do not take their connection over. Compose asks for the version before it
 * creates a container, to learn that of the API. Podman takes half a second to answer, since it asks the package
 * manager about each of its programs, so that one call is answered here.
 */
export async function withQuickVersion<T>(
  api: Transport,
  scratch: string,
  use: (host: string) => Promise<T>,
): Promise<T> {
  const agent = new Agent({ keepAlive: true });
  agent.createConnection = () => Object.assign(api.endpoint.dial(), { allowHalfOpen: false });
  // Compose may wait for its model on an open connection, and does not try a POST again.
  const server = createServer({ keepAliveTimeout: 0 }, (incoming, response) => {
    const asksVersion = /^(\/v[\d.]+)?\/version$/.test(incoming.url ?? "");
    (asksVersion ? tellVersion(api, response) : passOn(agent, incoming, response)).catch(() => response.destroy());
  });
  try {
    return await use(`unix://${await listenIn(scratch, "podman.sock", server)}`);
  } finally {
    server.close();
    server.closeAllConnections();
    agent.destroy();
  }
}

async function tellVersion(api: Transport, response: ServerResponse): Promise<void> {
  const { headers } = (await api.stream({ path: "/_ping" })).resume();
  const version = { ApiVersion: headers["api-version"], Version: api.podmanVersion, Os: "linux" };
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(version));
}

async function passOn(agent: Agent, incoming: IncomingMessage, response: ServerResponse): Promise<void> {
  const { method, url: path, headers } = incoming;
  const body = await buffer(incoming);
  const answer = await new Promise<IncomingMessage>((resolve, reject) => {
    request({ agent, method, path, headers }, resolve).on("error", reject).end(body);
  });
  await pipeline(answer, response.writeHead(answer.statusCode ?? 500, answer.headers));
}
