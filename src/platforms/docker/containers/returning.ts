import { eventually } from "../../../host/poll.js";
import type { PublishedPort } from "../../../providers/layout.js";
import { Pace } from "../../containers/pace.js";
import { isRedis, redisClient } from "../data/redis.js";
import type { Container } from "../engine/container-types.js";
import { unlessRefused } from "../engine/engine.js";
import { answers } from "./answering.js";
import { blameExit } from "./blame.js";
import { hasHealthCheck } from "./conditions.js";
import { networkOf, outputOf } from "./network.js";
import type { Readiness } from "./readiness.js";
import type { Watch } from "./watch.js";

/** From here up, a port may have been chosen by the kernel, and be another at each start. */
const FIRST_EPHEMERAL_PORT = 32768;
const MOST_BUSY_MS = 10_000;

/** What a container was like when its data was saved. */
interface Earlier {
  /** Both are absent when there was no way to look. */
  program?: string;
  listening?: number[];
  /** The containers whose client it was. */
  uses?: string[];
}

/** Resolves when a container that has started on saved data is as it was. `published` are its service's ports. */
export async function awaitRestarted(
  readiness: Readiness,
  known: Container,
  { program = "", listening, uses = [] }: Earlier,
  report: (obstacle: string) => void,
  published: PublishedPort[] = [],
): Promise<void> {
  const { watch } = readiness;
  if (hasHealthCheck(known)) await readiness.healthy(known);
  const ports = listening?.filter((port) => port < FIRST_EPHEMERAL_PORT) ?? [];
  for await (const container of ports.length > 0 ? watch.follow(known, watch.signal, new Pace().restMs) : []) {
    if (watch.isOver(container)) throw blameExit(watch, container, " before it listened again");
    const now = await networkOf(watch.engine, container);
    const closed = ports.filter((port) => !now?.listening.includes(port));
    if (closed.length === 0) break;
    report(`it no longer listens on ${closed.join(", ")}`);
  }
  const tcp = published.filter(({ protocol }) => protocol === "tcp");
  for (const port of listening ? tcp.filter(({ containerPort }) => ports.includes(containerPort)) : tcp.slice(0, 1))
    await answers(watch, known, port, report);
  if (isRedis(program) && listening?.length) await awaitLoaded(watch, known, { program, ports: listening });
  if (hasHealthCheck(known) || ports.length === 0 || uses.length > 0) return;

  // A database listens while it still recovers, and turns clients away until it has come to rest.
  let quiet = 0;
  const isQuiet = async (): Promise<boolean> => {
    const states = await outputOf(watch.engine, known, ["sh", "-c", "exec cat /proc/[0-9]*/stat"]);
    quiet = /^\d+ \((?!cat\)).*\) [RD] /m.test(states) ? 0 : quiet + 1;
    return quiet === 2;
  };
  await eventually(isQuiet, { pauseMs: 10, timeoutMs: MOST_BUSY_MS, signal: watch.signal });
}

/** While Redis loads its data it refuses every command, and `redis-cli ping` exits 0 all the same. */
async function awaitLoaded(
  watch: Watch,
  known: Container,
  server: { program: string; ports: number[] },
): Promise<void> {
  const { engine, signal } = watch;
  const [pace, ask] = [new Pace(), redisClient(engine, known, server, signal)];
  for await (const _ of watch.follow(known, signal, pace.restMs)) {
    const said = await pace.time(unlessRefused(ask("PING")));
    if (!said?.includes("LOADING")) return;
  }
}
