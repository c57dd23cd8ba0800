import type { CheckContext, PlatformChecks } from "../../../checks/context.js";
import type { RunContext } from "../../../context.js";
import { engineOf } from "../connection.js";
import { LiveWatch } from "../live/watch.js";
import { containersRemaining, containersRunning, type DockerCheckContext } from "./containers.js";
import { liveStackUnmodified } from "./live-stack.js";
import { portsDisjoint, portsProjected } from "./ports.js";
import { projectDistinct, projectNameMatches } from "./project.js";

/** Starts watching the engine. If that fails, each check that needs the watch says why. */
export async function openDockerChecks(context: RunContext): Promise<PlatformChecks> {
  const started = await engineOf(context)
    .then((engine) => LiveWatch.start(context, engine))
    .catch((cause: unknown) => ({ cause }));
  const watch = (): LiveWatch => {
    if (started instanceof LiveWatch) return started;
    throw started.cause;
  };
  const watching = (check: CheckContext): DockerCheckContext => ({ ...check, watch });
  return {
    refresh: async (current) => watch().widen(current),
    containersRunning: (count, check) => containersRunning(count, watching(check)),
    containersRemaining: (count, check) => containersRemaining(count, watching(check)),
    projectNameMatches: (pattern, check) => projectNameMatches(pattern, watching(check)),
    projectDistinct: (check) => projectDistinct(watching(check)),
    portsDisjoint: (check) => portsDisjoint(watching(check)),
    portsProjected: (check) => portsProjected(watching(check)),
    liveStackUnmodified: (check) => liveStackUnmodified(watching(check)),
    searchLiveData: async (needles, check) => (await import("./live-data.js")).searchLiveData(needles, watching(check)),
    close: () => started instanceof LiveWatch && started.close(),
  };
}
