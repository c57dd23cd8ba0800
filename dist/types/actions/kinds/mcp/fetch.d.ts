import type { FetchLike } from "@modelcontextprotocol/client";
import type { HttpClient } from "../http/client.js";
import type { LiveAccess } from "../http/guard.js";
/** Called when the body of a 200 response ends or breaks. */
type OnEnd = (method: string, broken: boolean) => void;
/**
 * The SDK's `fetch`, on the run's own client: so MCP passes the same guard and reaches the same ports as any request.
 * The SDK follows redirects itself, through this.
 */
export declare function fetchThrough(http: HttpClient, access: LiveAccess, onEnd: OnEnd): FetchLike;
export {};
