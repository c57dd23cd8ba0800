import { type Inside, ownPort } from "../containers/inside.js";
import { isRedis, redisClient } from "../data/redis.js";
import type { Container } from "../engine/container-types.js";
import { type Engine, unlessRefused } from "../engine/engine.js";

const POSTGRES_PORT = 5432;
/** The image's own settings say who may connect. $1 is the port. */
const CHECKPOINT =
  'PGPASSWORD=$POSTGRES_PASSWORD exec psql -w -h 127.0.0.1 -p "$1" -U "${POSTGRES_USER:-postgres}" -d postgres -c CHECKPOINT';

/**
 * Has a server write what it holds to disk, where we know how. Redis would otherwise lose all of it, and PostgreSQL's
 * recovery would make each sequence skip. Resolves to whether it is a PostgreSQL, and then whether that worked.
 */
export async function flush(
  engine: Engine,
  container: Container,
  { program, ports }: Inside,
  signal: AbortSignal,
): Promise<{ postgres?: { isFlushed: boolean } }> {
  if (ports.size === 0) return {};
  // Whether that worked shows on disk.
  if (isRedis(program)) await unlessRefused(redisClient(engine, container, { program, ports }, signal)("SAVE"));
  if (!/^(postgres|postmaster)$/.test(program)) return {};
  const argv = ["sh", "-c", CHECKPOINT, "sh", String(ownPort(ports, POSTGRES_PORT))];
  return { postgres: { isFlushed: (await unlessRefused(engine.execs.run(container.Id, { argv, signal }))) === 0 } };
}
