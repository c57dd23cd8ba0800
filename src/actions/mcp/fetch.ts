import { Readable } from "node:stream";
import type { FetchLike } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { HttpClient } from "../http/client.js";
import type { LiveAccess } from "../http/guard.js";

const WITHOUT_BODY = new Set([204, 205, 304]);

/**
 * The SDK's `fetch`, on the run's own client: so MCP passes the same guard and reaches the same ports as any request.
 * The SDK follows redirects itself, through this. `onEnd` hears when a response's stream ends or breaks.
 */
export function fetchThrough(
  http: HttpClient,
  access: LiveAccess,
  onEnd: (method: string, broken: boolean) => void,
): FetchLike {
  return async (address, init = {}) => {
    const { method = "GET", signal } = init;
    const url = new URL(address);
    const headers = Object.fromEntries(new Headers(init.headers));
    const body = typeof init.body === "string" ? init.body : undefined;
    const response = await http.send({ url, method, headers, body, access }, signal ?? undefined);
    const received = new Headers();
    for (const [name, values] of Object.entries(response.headers)) {
      for (const value of [values ?? []].flat()) received.append(name, value);
    }
    const status = response.statusCode;
    if (status === 202 || WITHOUT_BODY.has(status)) {
      await response.body.dump();
      return new Response(null, { status, headers: received });
    }
    if (status === 200) {
      response.body.once("end", () => onEnd(method, false));
      response.body.once("error", (error) => error.name === "AbortError" || onEnd(method, true));
    }
    return new Response(Readable.toWeb(response.body) as ReadableStream, { status, headers: received });
  };
}
