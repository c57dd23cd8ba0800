import type { Container } from "../engine/container-types.js";
import { endedWell } from "./conditions.js";
import { ProcInspector } from "./inside.js";
import { Pace } from "./pace.js";
import { isRunning, serviceOf, sharesNetwork } from "./project.js";
import { hasTrait } from "./traits.js";
import type { Watch } from "./watch.js";

/** How long a container must stay up before it is taken to be meant to. */
export const PATIENCE_MS = { daemon: 500, unknown: 3000, job: 30_000, server: 30_000 };

const JOB_NAME = /migrat|flyway|liquibase|(^|[-_.])(seed\w*|init(db)?|setup|bootstrap|fixtures?|create\w*)($|[-_.])/i;
const DAEMON_NAME = /worker|consumer|scheduler|cron|celery|sidekiq|daemon/i;
const IDLE_COMMAND = /\b(sleep (inf\w*|\d{3,}|\d+[hd])|tail -[fF])\b/;

/**
 * For a container with no health check, which nothing waits for. No compose file says whether that is a one-shot,
 * so it is watched until it exits, listens, or has stayed up for long enough. Resolves to false if still in doubt.
 */
export async function settles(watch: Watch, known: Container, serves = false): Promise<boolean> {
  const kind = kindOf(known, serves);
  const proc = new ProcInspector(watch.engine);
  const pace = new Pace();
  let start = { at: "", seenAfterMs: 0 };
  let shared: boolean | undefined;
  for await (const container of watch.follow(known, watch.signal, pace.restMs)) {
    if (endedWell(watch, container)) return true;
    if (pace.waitedMs > PATIENCE_MS.job) break;
    if (!isRunning(container)) continue;
    const { StartedAt } = container.State;
    if (start.at !== StartedAt) start = { at: StartedAt, seenAfterMs: pace.waitedMs };
    // The engine's clock may be ahead of ours.
    const upMs = Math.max(Date.now() - Date.parse(StartedAt), pace.waitedMs - start.seenAfterMs);
    const inside = await pace.time(proc.look(container, watch.signal));
    if (typeof inside === "object" && inside.ports.size > 0) {
      shared ??= await sharesNetwork(watch.engine, container);
      if (!shared) return true;
    }
    // A look fails for a container that has just exited, of which a busy engine may not have told yet.
    if (inside === undefined) continue;
    // Whether a server listens cannot always be seen, and then it gets the time of any other service.
    const judged = kind === "server" && (inside === "blind" || shared) ? "unknown" : kind;
    if (upMs >= PATIENCE_MS[judged]) return judged === "daemon" || judged === "unknown";
  }
  return false;
}

export function kindOf(container: Container, serves = false): keyof typeof PATIENCE_MS {
  const { Entrypoint, Cmd } = container.Config;
  const restarts = ["always", "unless-stopped"].includes(container.HostConfig.RestartPolicy.Name);
  const idles = IDLE_COMMAND.test([...(Entrypoint ?? []), ...(Cmd ?? [])].join(" "));
  if (serves && !idles && !DAEMON_NAME.test(serviceOf(container))) return "server";
  if (restarts || idles || hasTrait(container, "daemon")) return "daemon";
  if (JOB_NAME.test(serviceOf(container))) return "job";
  if (DAEMON_NAME.test(serviceOf(container))) return "daemon";
  return hasTrait(container, "job") ? "job" : "unknown";
}
