import { Pace } from "../../containers/pace.js";
import type { Container } from "../engine/container-types.js";
import type { HealthCommand } from "./health-command.js";
import { type Inside, ProcInspector } from "./inside.js";
import { isRunning } from "./project.js";
import type { Watch } from "./watch.js";

const DOUBTFUL_HOLD_MS = 3000;
/** Most programs that listen on nothing yet are servers about to, and their check would only fail. */
const QUIET_START_MS = 300;
/** The same for one that publishes a port or whose check dials one. Each try takes CPU from its start. */
const QUIET_SERVER_MS = 2000;
const DIALS_ITSELF = /\b(localhost|127\.0\.0\.1|0\.0\.0\.0)\b/;

/**
 * Resolves to true when the container's own health command passes and can be believed, usually long before the engine
 * first runs it, and to false when it never could be. Calling a container unhealthy is left to the engine.
 */
export async function passesEarly(
  watch: Watch,
  known: Container,
  command: HealthCommand,
  signal: AbortSignal,
): Promise<boolean> {
  const proc = new ProcInspector(watch.engine);
  const [looks, checks] = [new Pace(), new Pace()];
  const { Config, HostConfig } = known;
  const isServer =
    Object.keys(HostConfig.PortBindings ?? {}).length > 0 || DIALS_ITSELF.test(String(Config.Healthcheck?.Test));
  let [phase, nextCheckAt] = ["", 0];
  let passingSince: number | undefined;
  let isAlone = false;
  for await (const container of watch.follow(known, signal, looks.restMs)) {
    // The look comes first. After a check, it could show the real server though the temporary one had answered.
    const inside = isRunning(container) ? await looks.time(proc.look(container, signal)) : undefined;
    const hold = inside && holdMs(inside, isServer);
    const listens = typeof inside === "object" && inside.ports.size > 0;
    const seen = `${container.State.StartedAt} ${hold} ${listens}`;
    if (seen !== phase) {
      [phase, passingSince, isAlone] = [seen, undefined, !listens];
      nextCheckAt = performance.now() + (listens ? 0 : QUIET_START_MS);
    }
    // A server is checked the moment that it listens.
    if (isServer && inside && inside !== "blind" && !listens) command.prepare(signal);
    if (hold === undefined || performance.now() < nextCheckAt) continue;
    // The listener may be a sidecar's, beside a server that is still initialising.
    const [passed, shares] = await Promise.all([
      checks.time(command.run()),
      !isAlone && watch.sharesNetwork(container),
    ]);
    if (shares) break;
    isAlone = true;
    passingSince = passed ? (passingSince ?? performance.now()) : undefined;
    if (passingSince !== undefined && performance.now() - passingSince >= hold) return true;
    // Without a shell, a check that hangs cannot be ended. Doubling the wait keeps them from piling up.
    const restMs = passed === undefined ? checks.waitedMs : checks.restMs();
    const isStarting = isServer && !passed && inside !== "blind" && !listens;
    nextCheckAt = performance.now() + Math.max(restMs, isStarting ? QUIET_SERVER_MS : 0);
  }
  return false;
}

/**
 * How long a check must keep passing to be believed; undefined when only the engine's word will do.
 * Database images first run a temporary server, under a shell script and out of the network's reach, which passes
 * the check and then goes away. The engine's long interval usually steps over it, and looking sooner must not.
 */
export function holdMs(inside: Inside | "blind", isServer = false): number | undefined {
  if (inside === "blind") return DOUBTFUL_HOLD_MS;
  if (inside.ports.size > 0) return inside.first === "script" ? DOUBTFUL_HOLD_MS : 0;
  if (inside.privatePorts.size > 0 || inside.unixSocket) return undefined;
  if (inside.first === "program") return 0;
  // A worker's loop. With no socket, no temporary server has answered. A server's script has yet to start it.
  return inside.first === "script" && !isServer ? DOUBTFUL_HOLD_MS : undefined;
}
