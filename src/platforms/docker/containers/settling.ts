import { Pace } from "../../containers/pace.js";
import type { Container } from "../engine/container-types.js";
import { ExitFailure, nameOf } from "./blame.js";
import { endedWell } from "./conditions.js";
import { ProcInspector } from "./inside.js";
import { isRunning, serviceOf } from "./project.js";
import { hasTrait } from "./traits.js";
import type { Watch } from "./watch.js";

/** How long a container must stay up before it is taken to be meant to. */
const PATIENCE_MS = { atRest: 500, daemon: 3000, unknown: 3000, job: 30_000, server: 30_000 };

/** Crashes after which a container that has still not settled is given up on, unless its last start has lasted. */
const CRASH_LOOP = { restarts: 3, lastedMs: 10_000 };

const JOB_WORD =
  /^((db)?migrat(e|ions?|or)|flyway|liquibase|alembic|seed(s|ers?|ing)?|init(db)?|setup|bootstrap|fixtures?|create(db|buckets?|topics?|users?)?)$/;
const DAEMON_WORD = /^(workers?|consumers?|scheduler|crond?|celery(worker|beat)?|sidekiq|daemon)$/;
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
    if (pace.waitedMs > PATIENCE_MS.job) {
      const lasted = isRunning(container) && pace.waitedMs - start.seenAfterMs > CRASH_LOOP.lastedMs;
      if (container.RestartCount < CRASH_LOOP.restarts || lasted) break;
      throw new ExitFailure(`${nameOf(container)} keeps crashing`, { service: serviceOf(container) });
    }
    if (!isRunning(container)) continue;
    const { StartedAt } = container.State;
    if (start.at !== StartedAt) start = { at: StartedAt, seenAfterMs: pace.waitedMs };
    // The engine's clock may be ahead of ours.
    const upMs = Math.max(watch.upMs(container), pace.waitedMs - start.seenAfterMs);
    const inside = await pace.time(proc.look(container, watch.signal));
    if (typeof inside === "object" && inside.ports.size > 0) {
      shared ??= await watch.sharesNetwork(container);
      if (!shared) return true;
    }
    // A look fails for a container that has just exited, of which a busy engine may not have told yet.
    if (inside === undefined) continue;
    // Whether a server listens cannot always be seen, and then it gets the time of any other service.
    const judged = kind === "server" && (inside === "blind" || shared) ? "unknown" : kind;
    // A worker that has reached its queue or database has booted. One that has crashed already must show more.
    const isConnected = inside !== "blind" && inside.connected;
    const isAtRest = judged === "daemon" && container.RestartCount === 0 && (isConnected || idles(container));
    if (upMs >= PATIENCE_MS[isAtRest ? "atRest" : judged]) return judged === "daemon" || judged === "unknown";
  }
  return false;
}

export function kindOf(container: Container, serves = false): keyof typeof PATIENCE_MS {
  const restarts = ["always", "unless-stopped"].includes(container.HostConfig.RestartPolicy.Name);
  const name = serviceOf(container);
  if (serves && !idles(container) && !hasWord(name, DAEMON_WORD)) return "server";
  if (restarts || idles(container) || hasTrait(container, "daemon")) return "daemon";
  if (hasWord(name, JOB_WORD)) return "job";
  if (hasWord(name, DAEMON_WORD)) return "daemon";
  return hasTrait(container, "job") ? "job" : "unknown";
}

/** Whether a service's name and command say that it runs once, and nothing in them says otherwise. */
export function looksLikeJob(name: string, command: string[]): boolean {
  return hasWord(name, JOB_WORD) && !hasWord(name, DAEMON_WORD) && !IDLE_COMMAND.test(command.join(" "));
}

function idles({ Config: { Entrypoint, Cmd } }: Container): boolean {
  return IDLE_COMMAND.test([...(Entrypoint ?? []), ...(Cmd ?? [])].join(" "));
}

function hasWord(name: string, word: RegExp): boolean {
  return name.split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/).some((part) => word.test(part.toLowerCase()));
}
