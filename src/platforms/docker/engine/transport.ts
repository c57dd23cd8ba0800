import { setMaxListeners } from "node:events";
import type { Agent, ClientRequest, IncomingMessage } from "node:http";
import { type Duplex, Readable } from "node:stream";
import { text as textOf } from "node:stream/consumers";
import type { Endpoint } from "./endpoint.js";
import { EngineError, EngineUnreachableError, notRunning, unlessRefused } from "./errors.js";
import { startCommand } from "./podman/sockets.js";

// An `import` would also load the WebSocket client of newer Nodes, which is slow.
const http = process.getBuiltinModule("node:http");

/** The API version that this client's types describe. */
const PREFERRED_VERSION = "1.45";
const ANSWER_TIMEOUT_MS = 120_000;
const IDLE_MS = 4000;
const PING_TIMEOUT_MS = 20_000;

export type Filters = Record<string, string[]>;

export interface CallOptions {
  signal?: AbortSignal;
  /** How long the engine may stay silent; 0 for ever. Two minutes by default. */
  timeoutMs?: number;
}

export interface EngineRequest extends CallOptions {
  method?: "GET" | "HEAD" | "POST" | "PUT" | "DELETE";
  path: string;
  /** An array repeats its key. Other objects are sent as JSON. */
  query?: Record<string, string | number | boolean | object | undefined>;
  json?: unknown;
  tar?: Uint8Array | Readable;
}

/** HTTP to one engine, over connections that are kept alive. */
export class Transport {
  apiVersion = "";
  /** Set when Podman is what answers. */
  podmanVersion: string | undefined;
  /** The answer's JSON; undefined when it has none. For Podman, a translation takes its place. */
  json: <T>(request: EngineRequest) => Promise<T> = (request) => this.plainJson(request);
  /** Why no more requests are sent. */
  private closed: Error | undefined;
  /** How to stop each request that has not ended. */
  private readonly underWay = new Set<(reason: Error) => void>();
  private readonly justAsked = new Map<string, CallOptions & { text: Promise<string> }>();
  private readonly agent: Agent;

  private constructor(readonly endpoint: Endpoint) {
    // Left to work out a server name, which nothing here uses, Node compiles a pattern for IPv6 that takes 5 ms.
    const options = { keepAlive: true, timeout: IDLE_MS, maxSockets: endpoint.maxConnections, servername: "" };
    this.agent = new http.Agent(options);
    // Left half open, a connection that the engine has closed would stay in the pool.
    this.agent.createConnection = () => Object.assign(endpoint.dial(), { allowHalfOpen: false });
  }

  static async open(endpoint: Endpoint, timeoutMs = PING_TIMEOUT_MS, cutOff?: AbortSignal): Promise<Transport> {
    const transport = new Transport(endpoint);
    const giveUp = (): Promise<void> => transport.close("an interrupted run waits no longer");
    if (cutOff?.aborted) await giveUp();
    cutOff?.addEventListener("abort", giveUp, { once: true });
    try {
      await transport.negotiate(timeoutMs);
      return transport;
    } catch (error) {
      await transport.close();
      throw error instanceof EngineError ? transport.unreachable(error) : error;
    }
  }

  /** `json`, as the engine gives it. */
  async plainJson<T>(request: EngineRequest): Promise<T> {
    const text = (await (request.method === undefined ? this.sharedText(request) : this.text(request))).trim();
    return text === "" || text === "OK" ? (undefined as T) : JSON.parse(text);
  }

  /** Resolves once the engine has accepted the request. With `endless`, the body may then be silent for ever. */
  async stream(request: EngineRequest, { endless = false } = {}): Promise<IncomingMessage> {
    const response = await this.guard(this.send(request, { endless }), request);
    const { statusCode = 0, headers } = response;
    if (statusCode < 400) return response;
    const text = await this.guard(textOf(response), request);
    const isJson = text !== "" && String(headers["content-type"]).includes("json");
    throw new EngineError(statusCode, isJson ? JSON.parse(text).message : text.trim());
  }

  /** Takes the connection over, for a stream in both directions. */
  async hijack(request: EngineRequest): Promise<Duplex> {
    const response = await this.guard(this.send(request, { upgrade: true }), request);
    if (response.statusCode === 101) return response.socket;
    response.destroy();
    throw notRunning();
  }

  async close(why = "the client is closed"): Promise<void> {
    this.closed ??= new Error(why);
    for (const stop of this.underWay) stop(this.closed);
    this.agent.destroy();
  }

  async text(request: EngineRequest): Promise<string> {
    return this.guard(textOf(await this.stream(request)), request);
  }

  /** The same question in the same tick gets the same answer. A list or an image costs the containerd store dearly. */
  private sharedText(request: EngineRequest): Promise<string> {
    const { signal, timeoutMs } = request;
    const path = this.pathOf(request);
    const same = this.justAsked.get(path);
    if (same && same.signal === signal && same.timeoutMs === timeoutMs) return same.text;
    if (this.justAsked.size === 0) process.nextTick(() => this.justAsked.clear());
    const text = this.text(request);
    this.justAsked.set(path, { signal, timeoutMs, text });
    return text;
  }

  /** Old engines refuse newer versions, and new engines refuse older ones. */
  private async negotiate(timeoutMs: number): Promise<void> {
    const ping = await this.stream({ path: "/_ping", timeoutMs });
    await this.guard(textOf(ping), { path: "/_ping" });
    const newest = ping.headers["api-version"];
    if (typeof newest !== "string") throw this.unreachable(new Error("what answers there is not a Docker engine"));
    this.podmanVersion = ping.headers["libpod-api-version"]?.toString();
    this.apiVersion = isOlder(newest, PREFERRED_VERSION) ? newest : PREFERRED_VERSION;
    if (!isOlder(PREFERRED_VERSION, newest)) return;
    // To tell its versions, the engine runs three programs.
    if (await unlessRefused(this.json({ path: "/_ping", timeoutMs }).then(() => true))) return;
    const { MinAPIVersion } = await this.json<{ MinAPIVersion?: string }>({ path: `/v${newest}/version`, timeoutMs });
    if (MinAPIVersion && isOlder(PREFERRED_VERSION, MinAPIVersion)) this.apiVersion = MinAPIVersion;
  }

  private send(request: EngineRequest, { endless = false, upgrade = false }): Promise<IncomingMessage> {
    const { method = "GET", json, tar, signal, timeoutMs = ANSWER_TIMEOUT_MS } = request;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.closed) throw this.closed;
      const headers = {
        host: this.endpoint.authority,
        "content-type": tar ? "application/x-tar" : "application/json",
        ...(upgrade && { connection: "upgrade", upgrade: "tcp" }),
      };
      const sent = http.request({ agent: this.agent, method, path: this.pathOf(request), headers });
      let response: IncomingMessage | undefined;
      const stop = (reason: Error): void => {
        reject(reason);
        (response ?? sent).destroy(reason);
      };
      const abort = (): void => stop(signal?.reason);
      // One signal serves a whole run, so many requests listen to it at once.
      if (signal) setMaxListeners(0, signal);
      signal?.addEventListener("abort", abort);
      this.underWay.add(stop);
      sent.on("error", reject).on("close", () => {
        signal?.removeEventListener("abort", abort);
        this.underWay.delete(stop);
      });
      sent.on("response", (started) => {
        response = started;
        resolve(started);
      });
      sent.on("upgrade", (started, socket, head) => {
        if (head.length > 0) socket.unshift(head);
        resolve(started);
      });
      if (timeoutMs > 0) {
        onSilence(sent, timeoutMs, () => {
          if (!response)
            stop(
              new Error(sent.socket?.connecting ? "the connection timed out" : "it took the request and stayed silent"),
            );
          // With data still unread, it is our reader that is slow.
          else if (!endless && !response.complete && response.readableLength === 0)
            stop(new Error("it fell silent in the middle of an answer"));
        });
      }
      if (!(tar instanceof Readable)) sent.end(tar ?? (json === undefined ? undefined : JSON.stringify(json)));
      else tar.on("error", stop).pipe(sent.on("close", () => tar.destroy()));
    });
  }

  private pathOf({ path, query = {} }: EngineRequest): string {
    const search = new URLSearchParams();
    for (const [key, value] of Object.entries(query)) {
      for (const one of [value ?? []].flat())
        search.append(key, typeof one === "object" ? JSON.stringify(one) : String(one));
    }
    const prefix = this.apiVersion === "" || /^\/v\d/.test(path) ? "" : `/v${this.apiVersion}`;
    return `${prefix}${path}${search.size > 0 ? `?${search}` : ""}`;
  }

  private async guard<T>(pending: Promise<T>, { signal }: EngineRequest): Promise<T> {
    try {
      return await pending;
    } catch (error) {
      signal?.throwIfAborted();
      throw error instanceof EngineError ? error : this.unreachable(error as Error);
    }
  }

  unreachable(cause: NodeJS.ErrnoException): EngineUnreachableError {
    const { host } = this.endpoint;
    const start = ["ENOENT", "ECONNREFUSED"].includes(cause.code ?? "") && startCommand(host);
    if (start) return new EngineUnreachableError(`Podman does not answer at ${host}. Start it: ${start}`, { cause });
    const reason = REASONS[cause.code ?? ""] ?? cause.message;
    return new EngineUnreachableError(`the Docker engine at ${host} does not answer: ${reason}`, {
      cause,
    });
  }
}

/** Calls back whenever nothing has been sent or received for this long. An ssh connection has no `setTimeout`. */
function onSilence(request: ClientRequest, ms: number, callback: () => void): void {
  request.once("socket", (socket) => {
    const timer = setInterval(callback, ms).unref();
    const heard = (): void => void timer.refresh();
    const end = (): void => {
      clearInterval(timer);
      socket.off("data", heard);
    };
    socket.on("data", heard);
    request.on("drain", heard).on("upgrade", end).on("close", end);
  });
}

const REASONS: Record<string, string> = {
  ENOENT: "there is no such socket. Is Docker running?",
  ECONNREFUSED: "nothing listens there. Is Docker running?",
  EACCES: "this user may not use the socket. Add the user to the docker group, or use rootless Docker",
};

export function isOlder(version: string, than: string): boolean {
  const minor = (text: string): number => Number(text.split(".")[1]);
  return minor(version) < minor(than);
}
