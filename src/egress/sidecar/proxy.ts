import { createServer, type IncomingMessage, type Server, type ServerResponse, STATUS_CODES } from "node:http";
import type { Socket } from "node:net";
import type { Duplex } from "node:stream";
import { createSecureContext, rootCertificates, type SecureContext } from "node:tls";
import { dial, splice } from "../../platforms/host/network/splice.js";
import { forward } from "./forward.js";
import { headersOf } from "./headers.js";
import { Denial, type Destination, type Policy } from "./policy.js";
import { formatAuthority, parseAuthority } from "./rules.js";

class BadRequest extends Error {}

interface Target extends Destination {
  tls: boolean;
  path: string;
  authority: string;
}

/** The HTTP side of the sidecar. It listens nowhere itself: connections are handed to it. */
export function createProxy(policy: Policy, authorities?: string): Server {
  let trusted: SecureContext | undefined;
  const trust = (): SecureContext => {
    trusted ??= createSecureContext({ ca: authorities ? [...rootCertificates, authorities] : undefined });
    return trusted;
  };
  const send = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const target = targetOf(request);
    const client = await policy.stack.identify(request.socket.remoteAddress);
    const route = await policy.request(client, target, target.tls);
    await forward(request, response, { route, path: target.path, authority: target.authority, trust });
  };
  const server = createServer({ maxHeaderSize: 256 * 1024, keepAliveTimeout: 0 }, (request, response) => {
    send(request, response).catch((error: Error) => {
      if (response.headersSent) response.destroy();
      else response.writeHead(statusOf(error), { "Content-Type": "text/plain" }).end(explain(error));
    });
  });
  // A client may finish sending and still want its answer, as `nc` does. Node has no public option for that.
  Object.assign(server, { httpAllowHalfOpen: true });
  for (const event of ["connect", "upgrade"]) {
    server.on(event, (request: IncomingMessage, socket: Duplex, head: Buffer) => {
      socket.on("error", () => socket.destroy());
      tunnel(policy, request, head).catch((error: Error) => {
        const status = statusOf(error);
        socket.resume().end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n${explain(error)}`);
      });
    });
  }
  return server;
}

/** CONNECT, and upgrades such as WebSocket. The sidecar cannot scrub what follows, so it adds no secret either. */
async function tunnel(policy: Policy, request: IncomingMessage, head: Buffer): Promise<void> {
  const socket: Socket = request.socket;
  const target = targetOf(request);
  const upstream = await dial(await policy.tunnel(await policy.stack.identify(socket.remoteAddress), target));
  if (request.method === "CONNECT") socket.write("HTTP/1.1 200 Connection established\r\n\r\n");
  else {
    const headers = [["Host", target.authority], ...headersOf(request, ["host", "proxy-authorization"])];
    const lines = [`${request.method} ${target.path} HTTP/1.1`, ...headers.map((header) => header.join(": "))];
    upstream.write(`${lines.join("\r\n")}\r\n\r\n`, "latin1");
  }
  upstream.write(head);
  splice(socket, upstream);
}

/** A proxy's client names its target in the request line; one that took the sidecar for the origin, in Host. */
function targetOf({ method, url = "", headers, socket }: IncomingMessage): Target {
  const absolute = /^http(s?):\/\/(?:[^/?#]*@)?([^/?#]*)\/?(.*)$/i.exec(url);
  const written = parseAuthority(method === "CONNECT" ? url : (absolute?.[2] ?? headers.host ?? ""));
  if (!written || !(absolute || method === "CONNECT" || url.startsWith("/"))) {
    throw new BadRequest("the request names no HTTP host");
  }
  const tls = Boolean(absolute?.[1]);
  const authority = formatAuthority(written);
  if (absolute) return { ...written, port: written.port ?? (tls ? 443 : 80), tls, path: `/${absolute[3]}`, authority };
  const port = method === "CONNECT" ? (written.port ?? 443) : (socket.localPort ?? 80);
  return { ...written, port, tls, path: url, authority };
}

function statusOf(error: Error): number {
  return error instanceof Denial ? 403 : error instanceof BadRequest ? 400 : 502;
}

/** Only the code of a foreign error: its message could quote a header that holds the secret. */
function explain(error: NodeJS.ErrnoException): string {
  return `testenv egress proxy: ${error.code ?? error.message}\n`;
}
