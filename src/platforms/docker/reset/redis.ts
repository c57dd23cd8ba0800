import type { Container } from "../engine/container-types.js";
import { type Engine, EngineError } from "../engine/engine.js";
import type { Network } from "./network.js";

/** $@ are the ports on which the container listens. A password that is not needed only gives a warning. */
const SAVE = `
for comm in /proc/[0-9]*/comm; do
  read -r name <"$comm" || continue
  case $name in redis-server | valkey-server | keydb-server)
    for port; do "\${name%server}cli" -p "$port" save; done
    exit
  esac
done`;

/** Has a Redis server, if one runs there, write its memory to disk. It then needs no one-shot to fill it again. */
export async function flushRedis(engine: Engine, { Id, Config }: Container, { listening }: Network): Promise<void> {
  if (listening.length === 0) return;
  const variables = Object.fromEntries((Config.Env ?? []).map((entry) => entry.split(/=(.*)/s, 2)));
  const words = [Config.Entrypoint, Config.Cmd, variables.REDIS_ARGS].flat().join(" ");
  const given = /--requirepass +["']?([^\s"'$][^\s"']*)/.exec(words)?.[1];
  const password = given ?? variables.REDIS_PASSWORD ?? variables.VALKEY_PASSWORD;
  const argv = ["sh", "-c", SAVE, "sh", ...listening.map(String)];
  // Whether it worked shows on disk.
  await engine.execs
    .run(Id, { argv, env: password ? { REDISCLI_AUTH: password } : {} })
    .catch((error: unknown) => (error instanceof EngineError ? undefined : Promise.reject(error)));
}
