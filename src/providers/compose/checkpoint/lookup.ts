import { join } from "node:path";
import type { RunContext } from "../../../context.js";
import { kindOf, realPath } from "../../../host/paths.js";
import { maxAgeMs } from "../../../manifest/schema/launch.js";
import { engineOf } from "../../../platforms/docker/connection.js";
import type { CheckpointUse } from "../../../result/schema.js";
import { describeExclusions, exclusionsOf } from "./exclusions.js";
import { changedInputs, describeChanges, type Inputs, type Key, keyOf, type PlannedLaunch } from "./key.js";
import { type SavePoint, savePointOf } from "./save-point.js";
import { type Checkpoint, findCheckpoint, listCheckpoints, readIfWhole } from "./store.js";

export const INPUTS_FILE = "inputs.json";

export type Miss = Key & { is: "miss"; savePoint: SavePoint; reason: string };
export type Hit = Key & { is: "hit"; savePoint: SavePoint; checkpoint: Checkpoint };
/** The launch can neither use a checkpoint nor save one. */
export type Unusable = { is: "unusable"; savePoint: SavePoint; reason: string };

export async function lookUp(planned: PlannedLaunch): Promise<Hit | Miss | Unusable> {
  const { context } = planned;
  const savePoint = savePointFor(planned);
  if (savePoint.oneShots.length + savePoint.servers.length === 0)
    return {
      is: "unusable",
      savePoint,
      reason: `there is nothing to save: ${describeExclusions(savePoint.afterSave)}`,
    };
  if ((await engineOf(context)).podman)
    return { is: "unusable", savePoint, reason: "Podman cannot unpack an archive into a volume as a restore needs" };
  // Data that the change's code has made could excuse that code.
  if (planned.globs && context.place.origin !== undefined)
    return { is: "unusable", savePoint, reason: "under launch.checkpoint.key, the base commit makes its own data" };
  const [key, isFilled] = await Promise.all([keyOf(planned, savePoint), stepsPutDataIn(planned)]);
  if (isFilled) return { is: "unusable", savePoint, reason: "a step has put data in the stack, which no key covers" };
  return inStore(planned, savePoint, key);
}

export function inStore(planned: PlannedLaunch, savePoint: SavePoint, key: Key): Hit | Miss {
  const { context, store } = planned;
  const checkpoint = findCheckpoint(store, key.key);
  if (checkpoint && !isTooOld(context, checkpoint)) return { ...key, is: "hit", savePoint, checkpoint };
  const reason = checkpoint ? "the checkpoint is older than maxAge" : whyNone(planned, key.inputs);
  return { ...key, is: "miss", savePoint, reason };
}

export function savePointFor(planned: PlannedLaunch): SavePoint {
  const { context, inputs, isolated } = planned;
  const { place, namedPorts, loaded } = context;
  const ports = [...namedPorts].map(([key, port]): [string, string] => [`the run's own {${key}_port}`, String(port)]);
  return savePointOf({
    written: inputs.model,
    model: isolated.model,
    dormant: inputs.dormant,
    jobs: loaded.manifest.phases.await_ready?.jobs ?? [],
    runValues: [["the run's own slot", place.slot], ...ports],
    exclusions: exclusionsOf(planned),
    kindOf: (path) => kindOf(realPath(path)),
  });
}

export function isTooOld({ loaded }: RunContext, { savedAt }: Checkpoint): boolean {
  return !(Date.now() - Date.parse(savedAt) < maxAgeMs(loaded.manifest.phases.launch?.checkpoint));
}

/** The repo's checkpoints, each with what it was made of. */
export function* candidates({ context, store }: PlannedLaunch): Generator<Checkpoint & { inputs: Inputs }> {
  for (const checkpoint of listCheckpoints(store).filter(({ repo }) => repo === context.place.repo)) {
    const inputs = readIfWhole<Inputs>(join(checkpoint.path, INPUTS_FILE));
    if (inputs) yield { ...checkpoint, inputs };
  }
}

/** By the checkpoint that comes nearest. */
export function whyNone(
  planned: PlannedLaunch,
  now: Inputs,
  asBefore: (before: Checkpoint & { inputs: Inputs }) => Inputs = () => now,
): string {
  const [nearest] = [...candidates(planned)]
    .map((before) => ({ before: before.inputs, now: asBefore(before) }))
    .map((it) => ({ ...it, changed: changedInputs(it.before, it.now) }))
    .sort((a, b) => a.changed.length - b.changed.length);
  return nearest?.changed.length
    ? describeChanges(nearest.changed, nearest.before, nearest.now)
    : "there is no checkpoint yet";
}

/** Puts it on record for the RunResult, and for later commands on a kept stack. */
export function report(
  { ledger, journal, redactor }: RunContext,
  { savePoint, key }: { savePoint?: SavePoint; key?: string },
  use: Pick<CheckpointUse, "status" | "reason" | "savedAt">,
  note?: string,
): void {
  const skipped = use.status === "restored" ? savePoint?.oneShots : undefined;
  const afterSave = Object.entries(savePoint?.afterSave ?? {}).map(([service, reason]) => ({ service, reason }));
  ledger.update((record) => {
    record.checkpoint = redactor.result({
      ...use,
      key,
      skipped,
      notCovered: afterSave.length > 0 ? afterSave : undefined,
    });
  });
  if (note) journal.emit("note", note);
}

async function stepsPutDataIn({ context, isolated: { model } }: PlannedLaunch): Promise<boolean> {
  const { setup, launch } = context.loaded.manifest.phases;
  if (!setup?.steps && !launch?.steps) return false;
  const names = Object.values(model.volumes ?? {}).map(({ name }) => name);
  const volumes = await (await engineOf(context)).volumes.list({ name: [model.name] });
  return context.ledger.record.scriptServices !== undefined || volumes.some(({ Name }) => names.includes(Name));
}
