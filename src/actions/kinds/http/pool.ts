import { lookup } from "node:dns";
import type { Agent, ClientRequest, IncomingMessage } from "node:http";
import type { LookupFunction, Socket } from "node:net";
import { Readable } from "node:stream";
import { isLocalhost } from "../../hosts.js";
import type { Head, Headers } from "./reply.js";

const CONNECT_TIMEOUT_MS = 10_000;
/** Shorter than the 5 s after which many servers close an idle connection, perhaps just as we reuse it. */
const IDLE_MS = 4000;

/** Node refuses much that curl and browsers take: 16 kB of headers, bare line feeds, folded lines. */
export const LENIENT = { insecureHTTPParser: true, maxHeaderSize: 1024 * 1024 };

/** Pauses, resumes or aborts a response. */
export interface Flow {
  pause(): void;
  resume(): void;
  abort(reason: Error): void;
}

/** Takes a response as it comes. */
export interface Listener {
  onStart(flow: Flow): void;
  onHead(status: number, headers: Headers, flow: Flow): void;
  onData(chunk: Buffer, flow: Flow): void;
}

interface Message {
  method: string;
  path: string;
  headers: Record<string, string>;
  body?: string | Buffer | Blob;
}

/** Connections to one origin, kept alive. */
export class Pool {
  private readonly http: Pick<typeof import("node:http"), "Agent" | "request">;
  readonly agent: Agent;

  /** The run's own servers make their certificates as they start, so nobody can vouch for those. */
  constructor(
    readonly origin: URL,
    isOwn: boolean,
  ) {
    this.http =
      origin.protocol === "https:" ? process.getBuiltinModule("node:https") : process.getBuiltinModule("node:http");
    const trust = isOwn && { rejectUnauthorized: false };
    this.agent = new this.http.Agent({ keepAlive: true, timeout: IDLE_MS, lookup: lookUp, ...trust });
  }

  /** Resolves when the response's body has ended. The caller sets the time limit, and aborts. */
  send({ method, path, headers, body }: Message, listener: Listener): Promise<void> {
    return new Promise((resolve, reject) => {
      // Given text, Node would encode the headers as UTF-8 along with it.
      const content = typeof body === "string" ? Buffer.from(body) : body;
      const length = Buffer.isBuffer(content) ? content.length : content?.size;
      const { hostname, port } = this.origin;
      const host = hostname.replace(/^\[|\]$/g, "");
      const request = this.http.request({
        agent: this.agent,
        host,
        port,
        method,
        path,
        headers: framed(headers, length),
        ...LENIENT,
      });
      request.maxHeadersCount = 0;
      let response: IncomingMessage | undefined;
      const flow: Flow = {
        pause: () => response?.pause(),
        resume: () => response?.resume(),
        abort(reason) {
          reject(reason);
          // The connection of a response that has ended may serve another by now.
          if (!response?.readableEnded) request.destroy();
        },
      };
      // What goes wrong after a whole answer, such as stray bytes or the rest of an upload, does not spoil it.
      request.on("error", (error) => response?.complete || reject(error));
      request.on("socket", (socket) => socket.connecting && limitConnect(request, socket));
      request.on("close", () => response || reject(new Error("other side closed")));
      request.on("response", (started) => {
        response = started;
        response.on("error", reject).on("end", resolve);
        try {
          const { status, headers } = headOf(response);
          listener.onHead(status, headers, flow);
          // These have no body, and Node would wait for the one that their headers announce.
          if (
            (status === 204 || status === 304) &&
            (headers["transfer-encoding"] || Number(headers["content-length"]))
          ) {
            resolve();
            request.destroy();
          }
          response.on("data", (chunk: Buffer) => listener.onData(chunk, flow));
        } catch (error) {
          flow.abort(error as Error);
        }
      });
      listener.onStart(flow);
      if (content === undefined || Buffer.isBuffer(content)) request.end(content);
      else Readable.from(content.stream()).on("error", flow.abort).pipe(request);
    });
  }

  destroy(): void {
    this.agent.destroy();
  }
}

/** States the body's length, which Node leaves out for GET and DELETE. A wrong one would corrupt the next request. */
function framed(headers: Record<string, string>, length: number | undefined): Record<string, string> {
  const { "content-length": stated, ...others } = headers;
  const refused = ["transfer-encoding", "keep-alive", "upgrade", "expect"].find((name) => name in headers);
  if (refused) throw Object.assign(new Error(`invalid ${refused} header`), { code: "ERR_INVALID_ARG_VALUE" });
  if (length === undefined) return others;
  if (stated !== undefined && Number(stated) !== length) {
    throw new Error("Request body length does not match content-length header");
  }
  return { ...others, "content-length": String(length) };
}

function limitConnect(request: ClientRequest, socket: Socket): void {
  const timeUp = (): void => void request.destroy(Object.assign(new Error("timed out"), { code: "ETIMEDOUT" }));
  const timer = setTimeout(timeUp, CONNECT_TIMEOUT_MS);
  for (const event of ["connect", "close"]) socket.once(event, () => clearTimeout(timer));
}

/** A repeated header is a list. Node's own `headers` joins some and drops others. */
export function headOf({ statusCode = 0, rawHeaders: raw }: IncomingMessage): Head {
  const headers = new Map<string, string | string[]>();
  for (let at = 0; at < raw.length; at += 2) {
    const [name, value] = [(raw[at] as string).toLowerCase(), raw[at + 1] as string];
    const earlier = headers.get(name);
    if (Array.isArray(earlier)) earlier.push(value);
    else headers.set(name, earlier === undefined ? value : [earlier, value]);
  }
  return { status: statusCode, headers: Object.fromEntries(headers) };
}

const LOOPBACK = [
  { address: "127.0.0.1", family: 4 },
  { address: "::1", family: 6 },
];

/** `localhost` and the names under it are this machine, IPv4 first, whatever the resolver thinks. */
const lookUp: LookupFunction = (hostname, options, done) => {
  if (!isLocalhost(hostname)) lookup(hostname, options, done);
  else if (options.all) process.nextTick(done, null, LOOPBACK);
  else process.nextTick(done, null, "127.0.0.1", 4);
};
