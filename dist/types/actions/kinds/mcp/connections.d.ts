import type { Caller } from "../../caller.js";
/** The connection manifest of the launched stack: `mcpServers`, and the services' addresses. */
export declare function connectionManifest(caller: Caller): Promise<Record<string, unknown>>;
