import type { Engine } from "./engine.js";

/** How a container reaches a listener on this host. */
export async function hostAddress(engine: Engine, env: NodeJS.ProcessEnv): Promise<string> {
  if (env.TESTENV_DOCKER_HOST_ADDR) return env.TESTENV_DOCKER_HOST_ADDR;
  return (await engine.networks.inspect("bridge")).IPAM.Config?.[0]?.Gateway ?? "host.docker.internal";
}
