import type { Caller } from "./caller.js";

/** The connection manifest of the launched stack: `mcpServers`, and the services' addresses. */
export async function connectionManifest(_caller: Caller): Promise<Record<string, unknown>> {
  throw new Error("SEAM");
}
