import { once } from "node:events";
import { request as httpRequest, type IncomingMessage, type ServerResponse } from "node:http";
import { isIP, type Socket } from "node:net";
import type { Transform } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { connect, type SecureContext } from "node:tls";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { dial } from "../../platforms/host/network/splice.js";
import { Exchange } from "./credentials.js";
import { endToEnd, type Header, without } from "./headers.js";
import type { Route } from "./policy.js";
import { swapStream, swapText } from "./swap.js";

/** A longer body is sent on in chunks, which some origins refuse, since its new length is not known beforehand. */
const MAX_BUFFERED_BYTES = 8 * 1024 * 1024;

const DECODERS = new Map<string, () => Transform>([
  ["gzip", createUnzip],
  ["x-gzip", createUnzip],
  ["deflate", createUnzip],
  ["br", createBrotliDecompress],
]);

export interface Upstream {
  route: Route;
  path: string;
  /** The Host header. It names the host that was judged, whatever the client wrote. */
  authority: string;
  trust(): SecureContext;
}

/** Sends one request on and its response back. Redirects are the client's to follow, so each hop is judged. */
export async function forward(request: IncomingMessage, response: ServerResponse, upstream: Upstream): Promise<void> {
  const { route, path } = upstream;
  const exchange = route.credentials.length > 0 ? new Exchange(route.credentials) : undefined;
  const { headers, body } = exchange ? await substituted(request, exchange) : untouched(request);
  const socket = await open(upstream);
  response.once("close", () => socket.destroy());
  const outgoing = httpRequest({
    createConnection: () => socket,
    method: request.method,
    path,
    headers: [["Host", upstream.authority], ...without(headers, ["host", "expect"]), ["Connection", "close"]].flat(),
  });
  // An origin may answer and hang up before it has read the body. A response that breaks off fails by itself.
  outgoing.on("error", () => {});
  if (Buffer.isBuffer(body)) outgoing.end(body);
  else body.pipe(outgoing);
  const [answer] = (await once(outgoing, "response")) as [IncomingMessage];
  if (exchange) return scrubbed(answer, response, exchange);
  response.writeHead(answer.statusCode ?? 502, answer.statusMessage, endToEnd(answer).flat());
  response.flushHeaders();
  await pipeline(answer, response);
}

interface Outgoing {
  headers: Header[];
  body: Buffer | NodeJS.ReadableStream;
}

const CHUNKED: Header = ["Transfer-Encoding", "chunked"];

function untouched(request: IncomingMessage): Outgoing {
  return { headers: [...endToEnd(request), ...(request.headers["transfer-encoding"] ? [CHUNKED] : [])], body: request };
}

async function substituted(request: IncomingMessage, exchange: Exchange): Promise<Outgoing> {
  const headers = without(endToEnd(request), ["content-length", "accept-encoding"]).map(
    ([name, value]): Header => [name, exchange.header(value)],
  );
  headers.push(["Accept-Encoding", "identity"]);
  const { "content-length": length, "transfer-encoding": chunked, "content-type": type } = request.headers;
  if (length === undefined && !chunked) return { headers, body: Buffer.alloc(0) };
  const swapping = swapStream(exchange.outward(type));
  if (chunked || Number(length) > MAX_BUFFERED_BYTES) {
    return { headers: [...headers, CHUNKED], body: request.pipe(swapping) };
  }
  const [body] = await Promise.all([buffer(swapping), pipeline(request, swapping)]);
  return { headers: [...headers, ["Content-Length", String(body.length)]], body };
}

async function open({ route, trust }: Upstream): Promise<Socket> {
  const plain = await dial({ host: route.address, port: route.port });
  if (!route.tls) return plain;
  const servername = isIP(route.host) ? undefined : route.host;
  const socket = connect({ socket: plain, host: route.host, servername, secureContext: trust() });
  await once(socket, "secureConnect");
  return socket;
}

async function scrubbed(answer: IncomingMessage, response: ServerResponse, { inward }: Exchange): Promise<void> {
  const { statusCode = 502, statusMessage = "" } = answer;
  const empty =
    response.req.method === "HEAD" || [204, 304].includes(statusCode) || answer.headers["content-length"] === "0";
  const decoders = empty ? [] : decodersOf(answer);
  const headers = without(endToEnd(answer), empty ? [] : ["content-length", "content-encoding"]);
  const clean = headers.flat().map((text) => swapText(text, inward));
  response.writeHead(statusCode, swapText(statusMessage, inward), clean);
  response.flushHeaders();
  await pipeline([answer, ...decoders, swapStream(inward), response]);
}

/** A body that the sidecar cannot read could hold the secret, so it does not pass. */
function decodersOf({ headers }: IncomingMessage): Transform[] {
  const codings = `${headers["content-encoding"] ?? ""},${headers["transfer-encoding"] ?? ""}`.toLowerCase();
  return (codings.match(/[^\s,]+/g) ?? [])
    .filter((coding) => coding !== "identity" && coding !== "chunked")
    .reverse()
    .map((coding) => {
      const decoder = DECODERS.get(coding);
      if (!decoder) throw new Error("the response is in an encoding that the proxy cannot search for the secret");
      return decoder();
    });
}
