import { hostAddress } from "../platforms/docker/engine/host-address.js";
import { lazyEngine } from "../platforms/docker/lazy-engine.js";

/** The address at which a container reaches a listener on this host. The listener must bind every interface. */
export async function dockerHostAddress(env: NodeJS.ProcessEnv = process.env): Promise<string> {
  if (env.TESTENV_DOCKER_HOST_ADDR) return env.TESTENV_DOCKER_HOST_ADDR;
  const engine = lazyEngine(env);
  try {
    return await hostAddress(await engine.get(), env);
  } finally {
    await engine.close();
  }
}
