import { eventually } from "../../../host/poll.js";
import { hasHealthCheck } from "../containers/conditions.js";
import { HealthCommand } from "../containers/health-command.js";
import { type Connection, type Network, networkOf } from "../containers/network.js";
import type { Watch } from "../containers/watch.js";
import type { Container } from "../engine/container-types.js";

/** For a client that connects again by itself. */
const RECONNECT_MS = 300;

/**
 * Whether a client whose servers have restarted is known to have got over it, by experiment: its health check passes at
 * the first try, it is connected again, and it has shown that it replaces a dead connection if it still holds any.
 */
export async function hasReconnected(
  watch: Watch,
  container: Container,
  { before, servers, mayCheck }: { before: Network; servers: string[]; mayCheck: boolean },
): Promise<boolean> {
  const lost = before.connections.filter((it) => it.isOutgoing && it.state !== "over" && servers.includes(it.remote));
  if (lost.length === 0) return true;
  const look = async (): Promise<Connection[]> => (await networkOf(watch.engine, container))?.connections ?? [];
  const wasLost = ({ localPort, remote }: Connection): boolean =>
    lost.some((it) => it.localPort === localPort && it.remote === remote);
  const unchecked = await look();
  if (mayCheck && hasHealthCheck(container) && !(await new HealthCommand(watch, container).run())) return false;
  const isOver = (now: Connection[], server: string): boolean => {
    const dead = (all: Connection[]): number =>
      all.filter((it) => it.remote === server && it.state !== "over" && wasLost(it)).length;
    const isConnected = now.some(
      (it) => it.remote === server && !wasLost(it) && !before.connections.some((old) => old.localPort === it.localPort),
    );
    return isConnected && (dead(now) === 0 || dead(now) < dead(unchecked));
  };
  return eventually(
    async () => {
      const now = await look();
      return lost.every(({ remote }) => isOver(now, remote));
    },
    { pauseMs: 50, timeoutMs: RECONNECT_MS, signal: watch.signal },
  );
}
