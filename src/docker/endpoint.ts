import type { Pool } from "undici";

export interface Endpoint {
  /** As `DOCKER_HOST` would give it. */
  host: string;
  /** The machine's name, when the engine is reached over a network and not on loopback. */
  remoteHost?: string;
  origin: string;
  options: Pool.Options;
}

export async function findEndpoint(env: NodeJS.ProcessEnv): Promise<Endpoint> {
  const host = env.DOCKER_HOST || "unix:///var/run/docker.sock";
  return { host, origin: "http://docker", options: { socketPath: host.slice("unix://".length) } };
}
