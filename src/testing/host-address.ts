import { withConnections } from "../platforms/connections.js";
import { engineOf } from "../platforms/docker/connection.js";
import { hostAddress } from "../platforms/docker/engine/host-address.js";

/** The address at which a container reaches a listener on this host. The listener must bind every interface. */
export async function dockerHostAddress(env: NodeJS.ProcessEnv = process.env): Promise<string> {
  if (env.TESTENV_DOCKER_HOST_ADDR) return env.TESTENV_DOCKER_HOST_ADDR;
  return withConnections(env, async (connections) => hostAddress(await engineOf({ connections }), env));
}
