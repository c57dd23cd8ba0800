import { setMaxListeners } from "node:events";
import type { FetchLike } from "@modelcontextprotocol/client";
import { WHOLE_MIB } from "../../output/output.js";
import type { HttpClient } from "../http/client.js";
import type { LiveAccess } from "../http/guard.js";
import type { Flow } from "../http/pool.js";
import type { Headers as Received } from "../http/reply.js";
import type { HttpRequest } from "../http/request.js";

const WITHOUT_BODY = new Set([202, 204, 205, 304]);

/** Called when the body of a 200 response ends or breaks. */
type OnEnd = (method: string, broken: boolean) => void;

/**
 * The SDK's `fetch`, on the run's own client: so MCP passes the same guard and reaches the same ports as any request.
 * The SDK follows redirects itself, through this.
 */
export function fetchThrough(http: HttpClient, access: LiveAccess, onEnd: OnEnd): FetchLike {
  return (address, init = {}) => {
    const headers = Object.fromEntries(new Headers(init.headers));
    const body = typeof init.body === "string" ? init.body : undefined;
    const request = { url: new URL(address), method: init.method ?? "GET", headers, body, access };
    return respond(http, request, init.signal ?? new AbortController().signal, onEnd);
  };
}

function respond(http: HttpClient, request: HttpRequest, signal: AbortSignal, onEnd: OnEnd): Promise<Response> {
  let flow: Flow | undefined;
  let stream: ReadableStreamDefaultController<Uint8Array> | undefined;
  let bytes = 0;
  let succeeded = false;
  const abort = (): void => flow?.abort(signal.reason);
  const cancel = (): void => {
    stream = undefined;
    flow?.abort(new Error("the rest of the response is not wanted"));
  };
  // A session has one signal for all its requests.
  setMaxListeners(0, signal);
  signal.addEventListener("abort", abort);
  return new Promise((resolve, reject) => {
    const end = (error?: unknown): void => {
      signal.removeEventListener("abort", abort);
      if (error) reject(error);
      if (error) stream?.error(error);
      else stream?.close();
      if (stream && succeeded && !signal.aborted) onEnd(request.method, error !== undefined);
    };
    const sending = http.send(request, {
      onStart(started) {
        flow = started;
        if (signal.aborted) abort();
      },
      onHead(status, headers) {
        succeeded = status === 200;
        const start = (controller: typeof stream): void => {
          stream = controller;
        };
        const body = WITHOUT_BODY.has(status) ? null : new ReadableStream({ start, cancel });
        resolve(new Response(body, { status, headers: pairsOf(headers) }));
      },
      onData(chunk) {
        // The answer to a GET is the session's endless stream, and that to a POST one result.
        if (request.method === "POST") bytes += chunk.length;
        if (bytes <= WHOLE_MIB * 1024 * 1024) stream?.enqueue(chunk);
        else flow?.abort(new Error(`it is larger than ${WHOLE_MIB} MiB`));
      },
    });
    sending.then(() => end(), end);
  });
}

function pairsOf(headers: Received): [string, string][] {
  return Object.entries(headers).flatMap(([name, values = []]) =>
    [values].flat().map((value): [string, string] => [name, value]),
  );
}
