import { lookup } from "node:dns";
import { setMaxListeners } from "node:events";
import type { LookupFunction } from "node:net";
import type { Dispatcher, Pool } from "undici";
import type { RunContext } from "../../stack/context.js";
import type { Reach } from "../caller.js";
import { NoAnswer } from "../errors.js";
import { guardLive, type LiveAccess } from "./guard.js";
import { isLocalhost, ownPort, portOf } from "./hosts.js";

export interface HttpRequest {
  url: URL;
  method: string;
  /** With lower-case names. */
  headers: Record<string, string>;
  body?: string | Buffer | Blob;
  access: LiveAccess;
}

/** Every request of a run leaves through here, past the guard, on connections that are kept alive. */
export class HttpClient {
  private readonly pools = new Map<string, Pool>();
  private opener: Promise<(origin: string) => Pool> | undefined;

  constructor(
    readonly context: RunContext,
    readonly reach: Reach,
  ) {}

  load(): Promise<(origin: string) => Pool> {
    this.opener ??= loadUndici();
    return this.opener;
  }

  /** One hop. The caller must read or destroy the body. */
  async send(request: HttpRequest, signal?: AbortSignal): Promise<Dispatcher.ResponseData> {
    const { url, method, access } = request;
    const host = this.ownHost(url);
    if (host === undefined) await guardLive(this, url, method, access);
    const origin = host ? `${url.protocol}//${host.includes(":") ? `[${host}]` : host}:${portOf(url)}` : url.origin;
    // An MCP session has one signal for all its requests.
    if (signal) setMaxListeners(0, signal);
    const open = await this.load();
    const pool = this.pools.get(origin) ?? open(origin);
    this.pools.set(origin, pool);
    const headers = { host: url.host, accept: "*/*", "user-agent": "testenv", ...request.headers };
    // undici takes a Blob, though its types do not say so.
    const body = request.body as string | undefined;
    try {
      return await pool.request({ method, path: url.pathname + url.search, headers, body, signal });
    } catch (error) {
      throw unanswered(error, url);
    }
  }

  async close(): Promise<void> {
    const pools = [...this.pools.values()];
    this.pools.clear();
    await Promise.all(pools.map((pool) => pool.destroy()));
  }

  /** A port of ours is dialled where it is. Whatever listens on ::1 under the same number is somebody else. */
  private ownHost(url: URL): string | undefined {
    const published = ownPort(this.reach.stack()?.layout, url);
    if (published) return published.host;
    const local = isLocalhost(url.hostname) || url.hostname === "127.0.0.1";
    return local && this.context.ports.holds(portOf(url)) ? "127.0.0.1" : undefined;
  }
}

async function loadUndici(): Promise<(origin: string) => Pool> {
  const [{ default: Pool }, { default: api }] = await Promise.all([
    import("undici/lib/dispatcher/pool.js"),
    import("undici/lib/api/index.js"),
  ]);
  // Each call has a deadline of its own.
  const options = { headersTimeout: 0, bodyTimeout: 0, connect: { lookup: lookUp } };
  return (origin) => Object.assign(new Pool(origin, options), api);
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

const UNREACHABLE: Record<string, string> = {
  ECONNREFUSED: "connection refused",
  ENOTFOUND: "no such host",
  EAI_AGAIN: "the name does not resolve",
  EHOSTUNREACH: "no route to the host",
  ENETUNREACH: "no route to the network",
  EADDRNOTAVAIL: "no such address here",
  ETIMEDOUT: "the connection timed out",
  UND_ERR_CONNECT_TIMEOUT: "the connection timed out",
};

/** Says why the network gave no answer. An error in the request itself is passed on. */
export function unanswered(error: unknown, url: URL): unknown {
  const { code = "", message } = error as NodeJS.ErrnoException;
  if (error instanceof NoAnswer || code === "UND_ERR_INVALID_ARG" || code === "UND_ERR_NOT_SUPPORTED") return error;
  const reason = UNREACHABLE[code] ?? (/CERT|SSL|TLS|VERIFY/.test(code) ? message : undefined);
  if (reason) return new NoAnswer(`cannot reach ${url.host}: ${reason} (${code})`, "unreachable", { cause: error });
  return new NoAnswer(`${url.host} gave no complete answer: ${message}`, "broken", { cause: error });
}
