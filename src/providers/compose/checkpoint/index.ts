import { join } from "node:path";
import type { RunContext } from "../../../context.js";
import { messageOf } from "../../../errors.js";
import type { Forecast } from "../../../result/forecast.js";
import type { LaunchOptions } from "../../provider.js";
import type { Isolated, PlanInputs } from "../isolate.js";
import type { CheckpointHooks } from "../launch-order.js";
import { buildDigests } from "./builds.js";
import { describeExclusions } from "./exclusions.js";
import { changedInputs, type Inputs, imageInput, type PlannedLaunch } from "./key.js";
import { candidates, type Hit, isTooOld, lookUp, type Miss, report, whyNone } from "./lookup.js";
import { Restoring } from "./restore.js";
import { borrow, type Checkpoint, checkpointsFolder, sweepTemp } from "./store.js";

/** The share of the launch's time for which services are kept waiting for one-shots that they do not depend on. */
const PATIENCE = 1 / 3;

export function plannedLaunch(context: RunContext, inputs: PlanInputs, isolated: Isolated): PlannedLaunch {
  const setting = context.loaded.manifest.phases.launch?.checkpoint;
  const globs = typeof setting === "object" && setting.key ? [setting.key].flat() : undefined;
  return { context, inputs, isolated, globs, store: checkpointsFolder(context.environment()) };
}

/** How this launch restores a checkpoint or saves one, if it can. Call it once the images are there. */
export async function checkpointHooks(
  planned: PlannedLaunch,
  { fresh, mayReset, keep, readyTimeoutMs }: LaunchOptions,
): Promise<CheckpointHooks | undefined> {
  const { context, store } = planned;
  const { cache } = context;
  const finding =
    cache && !fresh ? import("./cached.js").then((it) => it.lookUpCached(planned, cache)) : lookUp(planned);
  const looking = Promise.all([finding, sweepTemp(store).catch(() => {})]);
  const [found] = await looking.catch((error: unknown) => {
    context.signal.throwIfAborted();
    context.journal.warn(`no checkpoint is used: ${messageOf(error)}`);
    report(context, {}, { status: "unused", reason: messageOf(error) });
    return [];
  });
  if (found === undefined) return undefined;
  if (found.is === "unusable")
    return void report(context, found, { status: "unused", reason: found.reason }, `no checkpoint: ${found.reason}`);
  if (Object.keys(found.savePoint.afterSave).length > 0)
    context.journal.emit("note", `no checkpoint covers these: ${describeExclusions(found.savePoint.afterSave)}`);

  const folder = join(context.place.scratch, "restored");
  if (found.is === "hit" && !fresh && (await borrow(found.checkpoint, folder)))
    return new Restoring(planned, found, folder, mayReset === true);
  const miss =
    found.is === "miss" ? found : asMiss(found, fresh ? "the run is to be fresh" : "the checkpoint is damaged");
  report(context, miss, { status: "unused", reason: miss.reason }, `starting without a checkpoint: ${miss.reason}`);
  return new (await import("./save.js")).Saving(planned, miss, { patienceMs: readyTimeoutMs * PATIENCE, keep });
}

/** What the next launch would do. Images are not built, and steps not run. */
export async function forecast(planned: PlannedLaunch): Promise<Forecast> {
  const found = await lookUp(planned);
  const { savePoint } = found;
  const notCovered = Object.entries(savePoint.afterSave).map(([service, reason]) => ({ service, reason }));
  if (found.is === "unusable") return { outcome: "none", reason: found.reason, notCovered };
  const builds = await buildDigests(planned, savePoint);
  // An image that would be built from the same files is taken for the same.
  const asBefore = (before: Checkpoint & { inputs: Inputs }): Inputs => {
    const images = Object.entries(builds).map(([name, digest]) => {
      return [imageInput(name), before.builds[name] === digest ? before.inputs[imageInput(name)] : digest];
    });
    return { ...found.inputs, ...Object.fromEntries(images) };
  };
  const same = [...candidates(planned)].filter((it) => changedInputs(it.inputs, asBefore(it)).length === 0);
  if (same.some((it) => !isTooOld(planned.context, it)))
    return { outcome: "hit", skips: savePoint.oneShots, notCovered };
  const reason = same.length > 0 ? "the checkpoint is older than maxAge" : whyNone(planned, found.inputs, asBefore);
  return { outcome: "miss", reason, notCovered };
}

function asMiss({ checkpoint, ...hit }: Hit, reason: string): Miss {
  return { ...hit, is: "miss", reason };
}
