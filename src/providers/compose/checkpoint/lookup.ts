import { join } from "node:path";
import type { RunContext } from "../../../context.js";
import { kindOf, realPath } from "../../../host/paths.js";
import { maxAgeMs } from "../../../manifest/schema/launch.js";
import { engineOf } from "../../../platforms/docker/connection.js";
import type { CheckpointUse } from "../../../result/schema.js";
import { type Cut, cutOf } from "./cut.js";
import { changedInputs, describeChanges, type Inputs, type Key, keyOf, type Subject } from "./key.js";
import { describeLate, lessonsOf } from "./lessons.js";
import { type Checkpoint, findCheckpoint, listCheckpoints, readJson } from "./store.js";

export const INPUTS_FILE = "inputs.json";

export type Miss = Key & { is: "miss"; cut: Cut; reason: string };
export type Hit = Key & { is: "hit"; cut: Cut; checkpoint: Checkpoint };
/** The launch can neither use a checkpoint nor save one. */
export type Unusable = { is: "unusable"; cut: Cut; reason: string };

export async function lookUp(subject: Subject): Promise<Hit | Miss | Unusable> {
  const { context, store } = subject;
  const cut = cutFor(subject);
  if (cut.oneShots.length + cut.servers.length === 0)
    return { is: "unusable", cut, reason: `there is nothing to save: ${describeLate(cut.late)}` };
  if ("BuildahVersion" in (await (await engineOf(context)).info()))
    return { is: "unusable", cut, reason: "Podman cannot unpack an archive into a volume as a restore needs" };
  // Data that the change's code has made could excuse that code.
  if (subject.globs && context.place.origin !== undefined)
    return { is: "unusable", cut, reason: "under launch.checkpoint.key, the base commit makes its own data" };
  const [key, isFilled] = await Promise.all([keyOf(subject, cut), stepsPutDataIn(subject)]);
  if (isFilled) return { is: "unusable", cut, reason: "a step has put data in the stack, which no key covers" };
  const checkpoint = findCheckpoint(store, key.key);
  if (checkpoint && !isTooOld(context, checkpoint)) return { is: "hit", ...key, cut, checkpoint };
  const reason = checkpoint ? "the checkpoint is older than maxAge" : whyNone(subject, key.inputs);
  return { is: "miss", ...key, cut, reason };
}

export function cutFor(subject: Subject): Cut {
  const { context, inputs, isolated } = subject;
  const { place, namedPorts, loaded } = context;
  const ports = [...namedPorts].map(([key, port]): [string, string] => [`the run's own {${key}_port}`, String(port)]);
  return cutOf({
    written: inputs.model,
    model: isolated.model,
    dormant: inputs.dormant,
    jobs: loaded.manifest.phases.await_ready?.jobs ?? [],
    runValues: [["the run's own slot", place.slot], ...ports],
    lessons: lessonsOf(subject),
    kindOf: (path) => kindOf(realPath(path)),
  });
}

export function isTooOld({ loaded }: RunContext, { savedAt }: Checkpoint): boolean {
  return !(Date.now() - Date.parse(savedAt) < maxAgeMs(loaded.manifest.phases.launch?.checkpoint));
}

/** The repo's checkpoints, each with what it was made of. */
export function* candidates({ context, store }: Subject): Generator<Checkpoint & { inputs: Inputs }> {
  for (const checkpoint of listCheckpoints(store).filter(({ repo }) => repo === context.place.repo)) {
    const inputs = readJson<Inputs>(join(checkpoint.path, INPUTS_FILE));
    if (inputs) yield { ...checkpoint, inputs };
  }
}

/** By the checkpoint that comes nearest. */
export function whyNone(
  subject: Subject,
  now: Inputs,
  asBefore: (before: Checkpoint & { inputs: Inputs }) => Inputs = () => now,
): string {
  const [nearest] = [...candidates(subject)]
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
  { cut, key }: { cut?: Cut; key?: string },
  use: Pick<CheckpointUse, "status" | "reason" | "savedAt">,
  note?: string,
): void {
  const skipped = use.status === "restored" ? cut?.oneShots : undefined;
  const late = Object.entries(cut?.late ?? {}).map(([service, reason]) => ({ service, reason }));
  ledger.update((record) => {
    record.checkpoint = redactor.result({ ...use, key, skipped, notCovered: late.length > 0 ? late : undefined });
  });
  if (note) journal.emit("note", note);
}

async function stepsPutDataIn({ context, isolated: { model } }: Subject): Promise<boolean> {
  const { setup, launch } = context.loaded.manifest.phases;
  if (!setup?.steps && !launch?.steps) return false;
  const names = Object.values(model.volumes ?? {}).map(({ name }) => name);
  const volumes = await (await engineOf(context)).volumes.list({ name: [model.name] });
  return context.ledger.record.scriptServices !== undefined || volumes.some(({ Name }) => names.includes(Name));
}
