import { createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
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
  const server = createServer((incoming, response) => {
    const answer = /^(\/v[\d.]+)?\/version$/.test(incoming.url ?? "") ? tellVersion : passOn;
    answer(api, incoming, response).catch(() => response.destroy());
  });
  try {
    return await use(`unix://${await listenIn(scratch, "podman.sock", server)}`);
  } finally {
    server.close();
    server.closeAllConnections();
  }
}

async function tellVersion(api: Transport, _: IncomingMessage, response: ServerResponse): Promise<void> {
  const { headers } = (await api.stream({ path: "/_ping" })).resume();
  const version = { ApiVersion: headers["api-version"], Version: api.podmanVersion, Os: "linux" };
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(version));
}

async function passOn({ endpoint }: Transport, incoming: IncomingMessage, response: ServerResponse): Promise<void> {
  const { method, url: path, headers } = incoming;
  const createConnection = (): ReturnType<typeof endpoint.dial> =>
    Object.assign(endpoint.dial(), { allowHalfOpen: false });
  const answer = await new Promise<IncomingMessage>((resolve, reject) => {
    const outgoing = request({ method, path, headers, createConnection }, resolve).on("error", reject);
    response.on("close", () => outgoing.destroy());
    incoming.pipe(outgoing);
  });
  await pipeline(answer, response.writeHead(answer.statusCode ?? 500, answer.headers));
}
