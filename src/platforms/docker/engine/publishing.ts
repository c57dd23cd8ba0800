import { isLoopback } from "./endpoint.js";
import type { Engine } from "./engine.js";
import { isDesktop, ownEndpoint } from "./location.js";

const LOOPBACK = "127.0.0.1";

export interface Publishing {
  /** The address, on the engine's machine, to which a run's ports are bound. */
  bind: string;
  /** Where this process reaches a port that is bound to `bind`, or to every address. */
  dial: string;
}

/** The narrowest address to publish on that this process can still reach. */
export async function publishing(engine: Engine, env: NodeJS.ProcessEnv): Promise<Publishing> {
  const elsewhere = env.TESTENV_ENGINE_ADDR || engine.endpoint.remoteHost;
  if (elsewhere) return { bind: elsewhere === LOOPBACK ? LOOPBACK : "0.0.0.0", dial: elsewhere };
  const own = await ownEndpoint(engine);
  if (!own) return { bind: LOOPBACK, dial: LOOPBACK };
  if (await isDesktop(engine)) return { bind: LOOPBACK, dial: "host.docker.internal" };
  return { bind: own.Gateway, dial: own.Gateway };
}

/** Where this process reaches a port that the engine reports as bound to `hostIp`. */
export function dialHost({ dial }: Publishing, hostIp: string | undefined): string {
  if (!hostIp || hostIp === "0.0.0.0" || hostIp === "::") return dial;
  // Another machine's loopback is not ours, where something else may have that port.
  return isLoopback(hostIp) && dial !== LOOPBACK ? dial : hostIp;
}
