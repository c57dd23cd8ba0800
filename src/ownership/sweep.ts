import { lstatSync } from "node:fs";
import { join } from "node:path";
import { Failure, UnreachableError } from "../errors.js";
import { entriesOf } from "../host/paths.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import type { Connections } from "../platforms/connections.js";
import type { SharedPlatform } from "../platforms/platform.js";
import { hostPlatform, SHARED_PLATFORMS, stackPlatform } from "../platforms/registry.js";
import { ownerState, thisOwner } from "./owner.js";
import {
  holdsScratch,
  Ledger,
  nothingOwned,
  type OwnedResources,
  type RunRecord,
  recordPath,
  SCRATCH_PREFIX,
  scratchPath,
  scratchRoots,
} from "./record.js";
import { release } from "./release.js";
import { awaitWatchdog } from "./watchdog.js";

/** `unknown`: its owner is on another machine or in another container, and its lease still runs. */
export type RunState = "alive" | "kept" | "unknown" | "dead" | "expired";

export interface Sweep {
  runs: { slot: string; state: RunState | "unmarked"; things: string[]; remaining?: string[] }[];
  spared: { slot: string; state: RunState | "unmarked" }[];
}

/** Lists, and with `remove` releases, what abandoned runs left. A slot that is named is spared only while its owner runs. */
export async function sweep(
  platforms: SharedPlatform[],
  connections: Connections,
  { slot, remove }: { slot?: string; remove: boolean },
): Promise<Sweep> {
  // In this order: a run's marker is there before its first container and after its last.
  const labelled = await Promise.all(platforms.map((platform) => platform.labelledSlots(connections)));
  const known = await judgeRuns(platforms, connections);
  const slots = new Set(slot === undefined ? labelled.flat() : [slot]);
  const candidates = [
    ...known.filter(({ run: { place } }) => (slot ?? place.slot) === place.slot),
    ...[...slots]
      .filter((name) => !known.some(({ run }) => run.place.slot === name))
      .map((name) => ({ run: labelledOnly(name, platforms), state: "unmarked" as const })),
  ];
  const found: Sweep = { runs: [], spared: [] };
  const looks = candidates.map(async ({ run, state }) => {
    const identity = { slot: run.place.slot, state };
    if (slot === undefined ? state !== "dead" && state !== "expired" : state === "alive")
      return void found.spared.push(identity);
    const things = await describeOwned(run, platforms, connections);
    if (things.length === 0) return;
    if (remove) await awaitWatchdog(run);
    found.runs.push({ ...identity, things, remaining: remove ? await release(run, { connections }) : undefined });
  });
  await Promise.all(looks);
  return found;
}

export function runState(run: OwnedResources): RunState {
  const { owner, kept, expiresAt } = run;
  const expired = Date.parse(expiresAt) <= Date.now();
  if (kept && !expired && owner.bootId !== thisOwner().bootId && hasLostRecord(run)) return "dead";
  if (kept) return expired ? "expired" : "kept";
  const state = ownerState(owner);
  if (state === "unknown") return expired ? "expired" : "unknown";
  return state === "gone" ? "dead" : "alive";
}

/** Whether a run of this machine has no scratch folder any more, as after a reboot that emptied the temp folder. */
export function hasLostRecord({ owner, place }: OwnedResources): boolean {
  if (owner.machine !== thisOwner().machine) return false;
  try {
    return lstatSync(recordPath(place.scratch), { throwIfNoEntry: false }) === undefined;
  } catch {
    // Another user's.
    return false;
  }
}

export function isAbandoned(run: OwnedResources): boolean {
  return ["dead", "expired"].includes(runState(run));
}

/** The dead are read twice: what was read while an owner lived may be out of date, as when `up` has kept its stack since. */
export async function judgeRuns(
  platforms: SharedPlatform[],
  connections: Connections,
): Promise<{ run: OwnedResources; state: RunState }[]> {
  const judge = (run: OwnedResources): { run: OwnedResources; state: RunState } => ({ run, state: runState(run) });
  const first = (await findRuns(platforms, connections)).map(judge);
  if (!first.some(({ state }) => state === "dead")) return first;
  const second = await findRuns(platforms, connections);
  return first.flatMap((it) => (it.state === "dead" ? second.filter((run) => isSameRun(run, it.run)).map(judge) : it));
}

function isSameRun({ place, owner }: OwnedResources, other: OwnedResources): boolean {
  return place.slot === other.place.slot && owner.pid === other.owner.pid && owner.startTime === other.owner.startTime;
}

/** Every run with a marker on one of the platforms, or a scratch folder of this user's. Where it has both, the record tells more. */
export async function findRuns(platforms: SharedPlatform[], connections: Connections): Promise<OwnedResources[]> {
  const runs = new Map<string, OwnedResources>(localRecords().map((record) => [record.place.slot, record]));
  const lists = await Promise.all(platforms.map((platform) => platform.markedRuns(connections)));
  for (const marked of lists.flat()) {
    const { slot, scratch } = marked.place;
    const other = runs.get(slot);
    const isSame = other !== undefined && isSameRun(other, marked);
    const onBoth = isSame && {
      platforms: [...other.platforms, ...marked.platforms],
      projects: [...other.projects, ...marked.projects],
    };
    runs.set(slot, (holdsScratch(marked) && Ledger.open(scratch)?.record) || { ...marked, ...onBoth });
  }
  return [...runs.values()];
}

export function localRecords(): RunRecord[] {
  return [...new Set(scratchRoots())].flatMap((root) =>
    entriesOf(root)
      .filter(({ name }) => name.startsWith(SCRATCH_PREFIX))
      .flatMap(({ name }) => Ledger.open(join(root, name))?.record ?? []),
  );
}

/** For a slot whose markers are gone, as after `docker volume prune`: what still carries its label. */
function labelledOnly(slot: string, on: SharedPlatform[]): OwnedResources {
  const place = { slot, repo: "", scratch: scratchPath(slot) };
  return {
    ...nothingOwned(),
    place,
    owner: thisOwner(),
    expiresAt: new Date(0).toISOString(),
    kept: true,
    platforms: on.map(({ name }) => name),
  };
}

/** What `release` would remove, in words. */
async function describeOwned(
  run: OwnedResources,
  platforms: SharedPlatform[],
  connections: Connections,
): Promise<string[]> {
  const lists = await Promise.all([...platforms, hostPlatform].map((platform) => platform.listOwned(run, connections)));
  return [...lists.flat(), ...(holdsScratch(run) ? [`folder ${run.place.scratch}`] : [])];
}

/** The platforms that answer, and why those that should do not. Of a manifest, that is the one its stack runs on. */
export async function reachPlatforms(
  connections: Connections,
  loaded?: LoadedManifest,
): Promise<{ platforms: SharedPlatform[]; unseen: string[] }> {
  const outcomes = await Promise.allSettled(SHARED_PLATFORMS.map((platform) => platform.connect(connections, loaded)));
  const platforms = SHARED_PLATFORMS.filter((_, index) => outcomes[index]?.status === "fulfilled");
  const unseen = SHARED_PLATFORMS.flatMap((platform, index) => {
    const outcome = outcomes[index];
    if (outcome?.status !== "rejected") return [];
    if (!(outcome.reason instanceof UnreachableError || outcome.reason instanceof Failure)) throw outcome.reason;
    const isMissed = loaded ? platform === stackPlatform(loaded) : !platform.onDemand && platforms.length === 0;
    return isMissed ? [outcome.reason.message] : [];
  });
  return { platforms, unseen };
}
