import { eventually } from "../../../host/poll.js";
import type { PublishedPort } from "../../../providers/layout.js";
import { Pace } from "../../containers/pace.js";
import { answers } from "../containers/answering.js";
import { blameExit } from "../containers/blame.js";
import { hasHealthCheck } from "../containers/conditions.js";
import { networkOf, outputOf } from "../containers/network.js";
import type { Readiness } from "../containers/readiness.js";
import type { Container } from "../engine/container-types.js";
import type { SavedContainer } from "./state.js";

/** From here up, a port may have been chosen by the kernel, and be another at each start. */
const FIRST_EPHEMERAL_PORT = 32768;
const MOST_BUSY_MS = 10_000;

/** Resolves when a container that was restarted is as it was once ready. `published` are its service's ports. */
export async function awaitRestarted(
  readiness: Readiness,
  known: Container,
  { listening, uses }: SavedContainer,
  published: PublishedPort[],
): Promise<void> {
  const { watch } = readiness;
  if (hasHealthCheck(known)) await readiness.healthy(known);
  const ports = listening?.filter((port) => port < FIRST_EPHEMERAL_PORT) ?? [];
  for await (const container of ports.length > 0 ? watch.follow(known, watch.signal, new Pace().restMs) : []) {
    if (watch.isOver(container)) throw blameExit(watch, container, " before it listened again");
    const now = await networkOf(watch.engine, container);
    if (ports.every((port) => now?.listening.includes(port))) break;
  }
  const tcp = published.filter(({ protocol }) => protocol === "tcp");
  for (const port of listening ? tcp.filter(({ containerPort }) => ports.includes(containerPort)) : tcp.slice(0, 1))
    await answers(watch, known, port, () => {});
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
