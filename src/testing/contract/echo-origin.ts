import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

/** What the origin received, and also the JSON that it answers with. */
export interface Echo {
  method: string;
  url: string;
  host: string;
  authorization: string;
  body: string;
}

export interface EchoOrigin extends AsyncDisposable {
  port: number;
  /** Oldest first. */
  requests: Echo[];
  close(): Promise<void>;
}

/**
 * An HTTP server that reflects each request; `/redirect?to=URL` redirects there.
 * It listens on every address, since that is the only way for a container to reach it on every kind of engine.
 */
export async function startEchoOrigin({ host = "0.0.0.0" } = {}): Promise<EchoOrigin> {
  const requests: Echo[] = [];
  const server = createServer(async (request, response) => {
    const { method = "", url = "", headers } = request;
    const body = await text(request).catch(() => "");
    const echo = { method, url, host: headers.host ?? "", authorization: headers.authorization ?? "", body };
    requests.push(echo);
    const location = /^\/redirect\?to=([!-~]+)$/.exec(url)?.[1];
    if (location) response.writeHead(302, { location }).end();
    else response.setHeader("content-type", "application/json").end(JSON.stringify(echo));
  });
  await once(server.listen(0, host), "listening");
  const close = (): Promise<void> => new Promise((resolve) => server.close(() => resolve()).closeAllConnections());
  return { port: (server.address() as AddressInfo).port, requests, close, [Symbol.asyncDispose]: close };
}
