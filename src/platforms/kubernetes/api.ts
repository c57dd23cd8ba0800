import { setMaxListeners } from "node:events";
import type { Agent, IncomingMessage } from "node:http";
import { connect } from "node:net";
import { text as textOf } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { WebSocket } from "ws";
import { messageOf, UnreachableError } from "../../errors.js";

// An `import` would also load the WebSocket client of newer Nodes, which is slow.
const http = process.getBuiltinModule("node:http");

/** An admission webhook may take 30 s. */
const ANSWER_TIMEOUT_MS = 40_000;
const MOST_THROTTLED_TRIES = 10;

export interface CallOptions {
  /** A list repeats its key. */
  query?: Record<string, string | number | boolean | string[] | undefined>;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** How long the answer may take to begin. */
  timeoutMs?: number;
}

export interface ApiRequest extends CallOptions {
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  path: string;
  body?: unknown;
}

/** The API server answered, and refused. */
export class ApiError extends Error {
  override readonly name = "ApiError";

  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** The call's result, or undefined when it was refused with one of these statuses. */
export async function unless<T>(statuses: number[], call: Promise<T>): Promise<T | undefined> {
  try {
    return await call;
  } catch (error) {
    if (error instanceof ApiError && statuses.includes(error.status)) return undefined;
    throw error;
  }
}

export interface Link {
  /** Of `kubectl proxy`. */
  socket: string;
  /** Such as `the cluster of the context "kind-kind"`. */
  name: string;
  /** Ends every call, those under way too. */
  closed: AbortSignal;
}

/** One cluster's API. Calls reject with `ApiError` or `UnreachableError`. */
export class Api {
  constructor(
    private readonly link: Link,
    private readonly agent: Agent = new http.Agent({ keepAlive: true }),
    private readonly headers: Record<string, string> = {},
  ) {
    setMaxListeners(0, link.closed);
  }

  /** The same API, with another user's rights in place of ours. */
  as(user: string): Api {
    return new Api(this.link, this.agent, { "impersonate-user": user });
  }

  get<T>(path: string, options?: CallOptions): Promise<T> {
    return this.json({ path, ...options });
  }

  async list<T>(path: string, options?: CallOptions): Promise<T[]> {
    return (await this.get<{ items: T[] | null }>(path, options)).items ?? [];
  }

  create<T>(path: string, body: unknown, options?: CallOptions): Promise<T> {
    return this.json({ method: "POST", path, body, ...options });
  }

  /** A JSON merge patch. */
  patch<T>(path: string, body: unknown, options?: CallOptions): Promise<T> {
    const headers = { "content-type": "application/merge-patch+json" };
    return this.json({ method: "PATCH", path, body, headers, ...options });
  }

  /** What is gone already counts as deleted. */
  async delete(path: string, options?: CallOptions & { body?: unknown }): Promise<void> {
    await unless([404], this.json({ method: "DELETE", path, ...options }));
  }

  async json<T>(request: ApiRequest): Promise<T> {
    const response = await this.stream(request);
    response.setTimeout(ANSWER_TIMEOUT_MS, () =>
      response.destroy(new Error("it fell silent in the middle of an answer")),
    );
    return JSON.parse(await this.guard(textOf(response), request));
  }

  /** Resolves once the request is accepted. The body may then be silent for ever. */
  async stream(request: ApiRequest): Promise<IncomingMessage> {
    for (let tries = 1; ; tries++) {
      const response = await this.guard(this.send(request), request);
      if ((response.statusCode ?? 0) < 300) return response;
      const refusal = await this.guard(this.refusalIn(response), request);
      if (response.statusCode !== 429 || tries === MOST_THROTTLED_TRIES) throw refusal;
      await sleep(1000 * Number(response.headers["retry-after"] ?? 1), undefined, { signal: request.signal });
    }
  }

  /** Opens a WebSocket of `exec` or `portforward`. It is paused, so that no message comes before its listener. */
  async socket(path: string, protocols: string[], options: CallOptions = {}): Promise<WebSocket> {
    const { WebSocket } = await import("ws");
    const opening = new Promise<WebSocket>((resolve, reject) => {
      const socket = new WebSocket(`ws://localhost${withQuery(path, options)}`, protocols, {
        createConnection: () => connect(this.link.socket),
        headers: this.headers,
        perMessageDeflate: false,
        handshakeTimeout: ANSWER_TIMEOUT_MS,
      });
      const stopListening = this.onEnd(options, () => socket.terminate());
      socket.on("error", reject).on("close", stopListening);
      socket.on("unexpected-response", (_, response) => {
        this.refusalIn(response)
          .then(reject, reject)
          .finally(() => socket.terminate());
      });
      socket.on("open", () => {
        socket.pause();
        resolve(socket);
      });
    });
    return this.guard(opening, options);
  }

  unreachable(cause: unknown): UnreachableError {
    return new UnreachableError(`${this.link.name} does not answer: ${messageOf(cause)}`, { cause });
  }

  private send(request: ApiRequest): Promise<IncomingMessage> {
    const { method = "GET", path, body, timeoutMs = ANSWER_TIMEOUT_MS } = request;
    return new Promise((resolve, reject) => {
      const payload = body === undefined ? "" : JSON.stringify(body);
      const own = { "content-type": "application/json", "content-length": Buffer.byteLength(payload) };
      const sent = http.request({
        agent: this.agent,
        socketPath: this.link.socket,
        method,
        path: withQuery(path, request),
        headers: { accept: "application/json, */*", ...own, ...this.headers, ...request.headers },
      });
      const timer = setTimeout(() => sent.destroy(new Error(`nothing came back in ${timeoutMs / 1000} s`)), timeoutMs);
      const stopListening = this.onEnd(request, (reason) => sent.destroy(reason));
      sent.on("error", reject).on("close", () => {
        clearTimeout(timer);
        stopListening();
      });
      sent.on("response", (response) => {
        clearTimeout(timer);
        resolve(response);
      });
      sent.end(payload);
    });
  }

  /** Calls back when the call is aborted or the client closed. Returns what undoes that. */
  private onEnd({ signal }: CallOptions, end: (reason: Error) => void): () => void {
    const signals = [this.link.closed, ...(signal ? [signal] : [])];
    const check = (): void => {
      const aborted = signals.find((it) => it.aborted);
      if (aborted) end(aborted.reason);
    };
    setMaxListeners(0, ...signals);
    for (const each of signals) each.addEventListener("abort", check);
    queueMicrotask(check);
    return () => {
      for (const each of signals) each.removeEventListener("abort", check);
    };
  }

  /** The API server refuses with a Status object. Plain text with a 5xx is from kubectl or a load balancer. */
  private async refusalIn(response: IncomingMessage): Promise<Error> {
    const { statusCode = 0, headers } = response;
    const text = (await textOf(response)).trim();
    if (statusCode === 401) return new UnreachableError(`${this.link.name} does not accept kubectl's credentials`);
    if (headers["content-type"]?.includes("json")) return new ApiError(statusCode, JSON.parse(text).message ?? text);
    return statusCode >= 500 ? this.unreachable(text || `status ${statusCode}`) : new ApiError(statusCode, text);
  }

  private async guard<T>(pending: Promise<T>, { signal }: CallOptions): Promise<T> {
    try {
      return await pending;
    } catch (error) {
      signal?.throwIfAborted();
      throw error instanceof ApiError || error instanceof UnreachableError ? error : this.unreachable(error);
    }
  }
}

function withQuery(path: string, { query = {} }: CallOptions): string {
  const search = new URLSearchParams();
  for (const [key, values = []] of Object.entries(query))
    for (const value of [values].flat()) search.append(key, String(value));
  return search.size > 0 ? `${path}?${search}` : path;
}
