import { lookup } from "node:dns";
import type { LookupFunction } from "node:net";
import type { Dispatcher, Pool } from "undici";
import type { RunContext } from "../../../stack/context.js";
import type { Caller, Reach } from "../../caller.js";
import { bracketed, isLocalhost, ownPort, portOf } from "../../hosts.js";
import { guardLive, type LiveAccess } from "./guard.js";
import type { Headers } from "./reply.js";
import { unanswered } from "./unanswered.js";

export interface HttpRequest {
  url: URL;
  method: string;
  /** With lower-case names. */
  headers: Record<string, string>;
  body?: string | Buffer | Blob;
  access: LiveAccess;
}

/** Pauses, resumes or aborts a response. */
export type Flow = Dispatcher.DispatchController;

/** Takes a response as it comes. A stream for each body would cost more than the request. */
export interface Listener {
  onStart(flow: Flow): void;
  onHead(status: number, headers: Headers, flow: Flow): void;
  onData(chunk: Buffer, flow: Flow): void;
}

/** Every request of a run leaves through here, past the guard, on connections that are kept alive. */
export class HttpClient {
  private readonly pools = new Map<string, Pool>();
  private undici: Promise<{ default: typeof Pool }> | undefined;
  readonly context: RunContext;
  readonly reach: Reach;

  constructor({ context, reach }: Caller) {
    this.context = context;
    this.reach = reach;
  }

  /** Does ahead what the first request would wait for. */
  async prepare(url: URL): Promise<void> {
    if (this.pools.has(url.origin)) return;
    await Promise.all([this.load(), this.isLeased(url) || this.reach.live()]);
  }

  /** One hop. Resolves when the response's body has ended. */
  async send(request: HttpRequest, listener: Listener): Promise<void> {
    const { url, method, access } = request;
    const host = this.ownHost(url);
    if (!this.isLeased(url)) await guardLive(this, url, method, access);
    const origin = host ? `${url.protocol}//${bracketed(host)}:${portOf(url)}` : url.origin;
    const pool = this.pools.get(origin) ?? (await this.open(origin));
    const headers = { host: url.host, accept: "*/*", "user-agent": "testenv", ...request.headers };
    // undici takes a Blob, though its types do not say so.
    const options = { method, path: url.pathname + url.search, headers, body: request.body as string | undefined };
    await new Promise<void>((resolve, reject) =>
      pool.dispatch(options, {
        onRequestStart: listener.onStart,
        onResponseStart: (flow, status, received) => status >= 200 && listener.onHead(status, received, flow),
        onResponseData: (flow, chunk) => listener.onData(chunk, flow),
        onResponseEnd: () => resolve(),
        onResponseError: (_, error) => reject(unanswered(error, url)),
      }),
    );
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

  /** A service's port that the run leased cannot be the live stack's, which saves asking the engine. */
  private isLeased(url: URL): boolean {
    return this.context.ports.holds(portOf(url)) && ownPort(this.reach.stack()?.layout, url) !== undefined;
  }

  private load(): Promise<{ default: typeof Pool }> {
    this.undici ??= import("undici/lib/dispatcher/pool.js");
    return this.undici;
  }

  private async open(origin: string): Promise<Pool> {
    const { default: Pool } = await this.load();
    // Each call has a deadline of its own.
    const options = { headersTimeout: 0, bodyTimeout: 0, connect: { lookup: lookUp } };
    const pool = this.pools.get(origin) ?? new Pool(origin, options);
    this.pools.set(origin, pool);
    return pool;
  }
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
