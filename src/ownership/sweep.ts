import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { members } from "../host/groups.js";
import { SLOT_LABEL } from "../isolation/labels.js";
import type { Engine } from "../platforms/docker/engine/engine.js";
import { markedRuns, nothingOwned } from "../platforms/docker/marker.js";
import { ownedGroups, ownedThings } from "../platforms/docker/owned.js";
import { ownerState, thisOwner } from "./owner.js";
import { holdsScratch, Ledger, type OwnedResources, type RunRecord, SCRATCH_PREFIX, scratchPath } from "./record.js";
import { release } from "./release.js";

/** `unknown`: its owner is on another machine or in another container, and its lease still runs. */
export type RunState = "alive" | "kept" | "unknown" | "dead" | "expired";

export interface Sweep {
  runs: { slot: string; state: RunState | "unmarked"; things: string[]; remaining?: string[] }[];
  spared: { slot: string; state: RunState | "unmarked" }[];
}

/** Lists, and with `remove` releases, what abandoned runs left. A slot that is named is spared only while its owner runs. */
export async function sweep(
  engine: Engine | undefined,
  { slot, remove }: { slot?: string; remove: boolean },
): Promise<Sweep> {
  // In this order: a run's marker is there before its first container and after its last.
  const labelled = (await engine?.containers.list({ label: [SLOT_LABEL] })) ?? [];
  const known = await findRuns(engine);
  const slots = new Set(slot === undefined ? labelled.flatMap(({ Labels }) => Labels[SLOT_LABEL] ?? []) : [slot]);
  const candidates = [
    ...known.filter(({ place }) => (slot ?? place.slot) === place.slot).map((run) => ({ run, state: runState(run) })),
    ...[...slots]
      .filter((name) => !known.some(({ place }) => place.slot === name))
      .map((name) => ({ run: labelledOnly(name, engine !== undefined), state: "unmarked" as const })),
  ];
  const found: Sweep = { runs: [], spared: [] };
  const connect = async (): Promise<Engine> => engine ?? Promise.reject(new Error("no engine answers"));
  const looks = candidates.map(async ({ run, state }) => {
    const identity = { slot: run.place.slot, state };
    if (slot === undefined ? state !== "dead" && state !== "expired" : state === "alive")
      return void found.spared.push(identity);
    const things = await describeOwned(run, engine);
    if (things.length > 0)
      found.runs.push({ ...identity, things, remaining: remove ? await release(run, { engine: connect }) : undefined });
  });
  await Promise.all(looks);
  return found;
}

export function runState({ owner, kept, expiresAt }: OwnedResources): RunState {
  const expired = Date.parse(expiresAt) <= Date.now();
  if (kept) return expired ? "expired" : "kept";
  const state = ownerState(owner);
  if (state === "unknown") return expired ? "expired" : "unknown";
  return state === "gone" ? "dead" : "alive";
}

export function isAbandoned(run: OwnedResources): boolean {
  return ["dead", "expired"].includes(runState(run));
}

/** Every run with a marker on the engine, or a scratch folder of this user's. Where it has both, the record tells more. */
export async function findRuns(engine: Engine | undefined): Promise<OwnedResources[]> {
  const runs = new Map<string, OwnedResources>(localRecords().map((record) => [record.place.slot, record]));
  for (const marked of engine === undefined ? [] : await markedRuns(engine)) {
    runs.set(marked.place.slot, (holdsScratch(marked) && Ledger.open(marked.place.scratch)?.record) || marked);
  }
  return [...runs.values()];
}

export function localRecords(): RunRecord[] {
  const names = readdirSync(dirname(scratchPath(""))).filter((name) => name.startsWith(SCRATCH_PREFIX));
  return names.flatMap((name) => Ledger.open(scratchPath(name.slice(SCRATCH_PREFIX.length)))?.record ?? []);
}

/** For a slot whose markers are gone, as after `docker volume prune`: what still carries its label. */
function labelledOnly(slot: string, docker: boolean): OwnedResources {
  const place = { slot, repo: "", scratch: scratchPath(slot) };
  return { ...nothingOwned(), place, owner: thisOwner(), expiresAt: new Date(0).toISOString(), kept: true, docker };
}

/** What `release` would remove, in words. */
async function describeOwned(run: OwnedResources, engine: Engine | undefined): Promise<string[]> {
  const { scratch } = run.place;
  return [
    ...(engine === undefined ? [] : await ownedThings(engine, run)).map(({ kind, name }) => `${kind} ${name}`),
    ...members(ownedGroups(run)).map(({ pid }) => `process ${pid}`),
    ...(holdsScratch(run) ? [`folder ${scratch}`] : []),
  ];
}
