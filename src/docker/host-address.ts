import type { Engine } from "./engine.js";

/** How a container reaches a listener on this host. */
export async function hostAddress(_engine: Engine, _env: NodeJS.ProcessEnv): Promise<string> {
  throw new Error("SEAM");
}
