import type { FetchLike } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { HttpClient } from "../http/client.js";
import type { LiveAccess } from "../http/guard.js";
/** Hears when the stream of a 200 ends, or breaks. */
type OnEnd = (method: string, broken: boolean) => void;
/**
 * The SDK's `fetch`, on the run's own client: so MCP passes the same guard and reaches the same ports as any request.
 * The SDK follows redirects itself, through this.
 */
export declare function fetchThrough(http: HttpClient, access: LiveAccess, onEnd: OnEnd): FetchLike;
export {};
