import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { openSidecar } from "../../../src/egress/sidecar/server.js";

export const PLACEHOLDER = "testenv-placeholder-0123456789abcdef";
export const SECRET = 'sk/live+"real"&value';

export async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections?.());
  return server.address().port;
}

/** An origin that keeps what it was sent. */
export async function origin(respond = (_seen, response) => response.end("ok"), make = createServer) {
  const seen = [];
  const server = make(async (incoming, response) => {
    seen.push({ url: incoming.url, headers: incoming.headers, body: await text(incoming) });
    respond(seen.at(-1), response);
  });
  return { port: await listen(server), seen, server };
}

/** A gate whose stack is 127.0.0.1 and to which every name is 127.0.0.1. The client is the service `app`. */
export async function gate({ machine, inside = async () => "127.0.0.1", ...config } = {}) {
  const passages = [];
  const resolved = [];
  const names = {
    outside: async (host) => (resolved.push(host) ? "127.0.0.1" : ""),
    inside,
    reverse: async () => "stack-app-1.front",
  };
  const listeners = await openSidecar(
    {
      allow: [],
      credentials: [],
      networks: [{ name: "front", subnets: ["127.0.0.1/32"], address: "127.0.0.1" }],
      services: [
        { name: "app", aliases: [], container: "stack-app", networks: ["front"] },
        { name: "web", aliases: ["www"], container: "stack-web", networks: ["front", "back"] },
        { name: "db", aliases: [], container: "stack-db", networks: ["back"] },
      ],
      outerAddress: "127.0.0.1",
      proxyPort: 0,
      dnsPort: 0,
      directPorts: [],
      relays: [],
      machine: { places: [], livePorts: [], moved: [], pinned: [], ...machine },
      ...config,
    },
    names,
    (passage) => passages.push(passage),
  );
  onTestFinished(() => {
    for (const listener of listeners) listener.close();
  });
  const ports = listeners.map((listener) => listener.address().port);
  return {
    ports,
    passages,
    resolved,
    open: (url, options) => open(ports[0], url, options),
    fetch: async (url, options) => {
      const response = await open(ports[0], url, options);
      return { status: response.statusCode, headers: response.headers, body: await text(response) };
    },
  };
}

async function open(port, path, { body, headers, method = body ? "POST" : "GET" } = {}) {
  const outgoing = request({ host: "127.0.0.1", port, path, method, headers, agent: false });
  return (await once(outgoing.end(body), "response"))[0];
}

/** Sends the bytes, finishes sending, and returns all that comes back. */
export function exchange(port, bytes) {
  return text(connect(port, "127.0.0.1").end(bytes));
}
