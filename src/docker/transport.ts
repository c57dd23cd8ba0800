import { setMaxListeners } from "node:events";
import type { Duplex, Readable } from "node:stream";
import type { Dispatcher, Pool } from "undici";
import type { Endpoint } from "./endpoint.js";
import { EngineError, EngineUnreachableError, notRunning } from "./errors.js";

/** The API version that this client's types describe. */
const PREFERRED_VERSION = "1.45";
const ANSWER_TIMEOUT_MS = 120_000;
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
  /** Objects are sent as JSON. */
  query?: Record<string, string | number | boolean | object | undefined>;
  json?: unknown;
  tar?: Uint8Array | Readable;
}

/** HTTP to one engine, over connections that are kept alive. */
export class Transport {
  apiVersion = "";

  private constructor(
    readonly endpoint: Endpoint,
    private readonly pool: Pool,
  ) {}

  static async open(endpoint: Endpoint, timeoutMs = PING_TIMEOUT_MS): Promise<Transport> {
    const [{ default: Pool }, { default: api }] = await Promise.all([
      import("undici/lib/dispatcher/pool.js"),
      import("undici/lib/api/index.js"),
    ]);
    const transport = new Transport(endpoint, Object.assign(new Pool(endpoint.origin, endpoint.options), api));
    try {
      await transport.negotiate(timeoutMs);
      return transport;
    } catch (error) {
      await transport.close();
      throw error instanceof EngineError ? transport.unreachable(error) : error;
    }
  }

  /** The answer's JSON; undefined when it has no body. */
  async json<T>(request: EngineRequest): Promise<T> {
    const { body } = await this.send(request);
    const text = await this.guard(body.text(), request);
    return text === "" ? (undefined as T) : JSON.parse(text);
  }

  /** Resolves once the engine has accepted the request. With `endless`, the body may then be silent for ever. */
  async stream(request: EngineRequest, { endless = false } = {}): Promise<Readable> {
    return (await this.send(request, endless)).body;
  }

  /** Takes the connection over, for a stream in both directions. */
  async hijack(request: EngineRequest): Promise<Duplex> {
    const upgrading = this.pool.upgrade({ ...this.describe(request), protocol: "tcp" }).catch((error: Error) => {
      // undici does not pass on the status of a refusal, and this is the one that the engine has cause for.
      throw error.message === "bad upgrade" ? notRunning() : error;
    });
    return (await this.guard(upgrading, request)).socket;
  }

  async send(request: EngineRequest, endless = false): Promise<Dispatcher.ResponseData> {
    const options = { ...this.describe(request), ...(endless && { bodyTimeout: 0 }) };
    const response = await this.guard(this.pool.request(options), request);
    if (response.statusCode < 400) return response;
    const text = await this.guard(response.body.text(), request);
    const isJson = text !== "" && String(response.headers["content-type"]).includes("json");
    throw new EngineError(response.statusCode, isJson ? JSON.parse(text).message : text.trim());
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }

  /** Old engines refuse newer versions, and new engines refuse older ones. */
  private async negotiate(timeoutMs: number): Promise<void> {
    const { headers, body } = await this.send({ path: "/_ping", timeoutMs });
    await body.dump();
    const newest = headers["api-version"];
    if (typeof newest !== "string") throw this.unreachable(new Error("what answers there is not a Docker engine"));
    this.apiVersion = isOlder(newest, PREFERRED_VERSION) ? newest : PREFERRED_VERSION;
    if (!isOlder(PREFERRED_VERSION, newest)) return;
    const { MinAPIVersion } = await this.json<{ MinAPIVersion?: string }>({ path: `/v${newest}/version`, timeoutMs });
    if (MinAPIVersion && isOlder(PREFERRED_VERSION, MinAPIVersion)) this.apiVersion = MinAPIVersion;
  }

  private describe(request: EngineRequest): Dispatcher.RequestOptions {
    const { method = "GET", path, query = {}, json, tar, signal, timeoutMs = ANSWER_TIMEOUT_MS } = request;
    const search = new URLSearchParams();
    for (const [key, value] of Object.entries(query)) {
      if (value !== undefined) search.set(key, typeof value === "object" ? JSON.stringify(value) : String(value));
    }
    // One signal serves a whole run, so many requests listen to it at once.
    if (signal) setMaxListeners(0, signal);
    const prefix = this.apiVersion === "" || /^\/v1\./.test(path) ? "" : `/v${this.apiVersion}`;
    return {
      method,
      path: `${prefix}${path}${search.size > 0 ? `?${search}` : ""}`,
      headers: { "content-type": tar ? "application/x-tar" : "application/json" },
      body: tar ?? (json === undefined ? undefined : JSON.stringify(json)),
      signal,
      headersTimeout: timeoutMs,
      bodyTimeout: timeoutMs,
    };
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
    const reason = REASONS[cause.code ?? ""] ?? cause.message;
    return new EngineUnreachableError(`the Docker engine at ${this.endpoint.host} does not answer: ${reason}`, {
      cause,
    });
  }
}

const REASONS: Record<string, string> = {
  ENOENT: "there is no such socket. Is Docker running?",
  ECONNREFUSED: "nothing listens there. Is Docker running?",
  EACCES: "this user may not use the socket. Add the user to the docker group, or use rootless Docker",
  UND_ERR_HEADERS_TIMEOUT: "it took the request and stayed silent",
  UND_ERR_BODY_TIMEOUT: "it fell silent in the middle of an answer",
};

export function isOlder(version: string, than: string): boolean {
  const minor = (text: string): number => Number(text.split(".")[1]);
  return minor(version) < minor(than);
}
