import type { Engine } from "./engine.js";

export interface Publishing {
  /** The address, on the engine's machine, to which a run's ports are bound. */
  bind: string;
  /** Where this process reaches a port that is bound to `bind`, or to every address. */
  dial: string;
}

export async function publishing(engine: Engine, _env: NodeJS.ProcessEnv): Promise<Publishing> {
  const { remoteHost } = engine.endpoint;
  return remoteHost ? { bind: "0.0.0.0", dial: remoteHost } : { bind: "127.0.0.1", dial: "127.0.0.1" };
}

/** Where this process reaches a port that the engine reports as bound to `hostIp`. */
export function dialHost({ dial }: Publishing, hostIp: string | undefined): string {
  return !hostIp || hostIp === "0.0.0.0" || hostIp === "::" ? dial : hostIp;
}
