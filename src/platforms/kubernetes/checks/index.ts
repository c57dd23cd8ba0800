import type { PlatformChecks } from "../../../checks/context.js";
import type { RunContext } from "../../../context.js";
import { clusterOf } from "../connection.js";
import { LiveWatch } from "../live/watch.js";
import { liveStackUnmodified } from "./live-stack.js";
import * as own from "./namespace.js";

/** Starts watching the live namespaces. If that fails, each check that needs the watch says why. */
export async function openClusterChecks(context: RunContext): Promise<PlatformChecks> {
  const opening = clusterOf(context).then((cluster) => LiveWatch.open(context, cluster));
  const watch = await opening.catch(() => undefined);
  return {
    refresh: async (current) => watch?.widen(current),
    containersRunning: own.containersRunning,
    containersRemaining: own.containersRemaining,
    projectNameMatches: own.namespaceMatches,
    projectDistinct: own.namespaceDistinct,
    portsDisjoint: own.portsDisjoint,
    portsProjected: own.portsProjected,
    liveStackUnmodified: async (check) => liveStackUnmodified(await opening, check),
    searchLiveData: async (needles, check) =>
      (await import("./live-data.js")).searchLiveData(needles, await opening, check),
    close: () => watch?.close(),
  };
}
