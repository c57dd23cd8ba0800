import { basename } from "node:path";
import { ownershipLabels, PROJECT_LABEL, REPO_LABEL, ROLE_LABEL, SLOT_LABEL } from "../../isolation/labels.js";
import { nothingOwned, type OwnedResources, SCRATCH_PREFIX } from "../../ownership/record.js";
import { DOCKER } from "./connection.js";
import type { Engine } from "./engine/engine.js";
import type { Volume } from "./engine/volumes.js";

const LEASE_LABEL = "dev.testenv.lease";

type Lease = Pick<OwnedResources, "owner" | "expiresAt" | "kept"> & { scratch: string; manifest?: string };

/**
 * Writes the run's lease and one of its projects on the engine, as an empty volume. Labels cannot change, so each
 * later fact is another marker, told apart by `suffix`. False when another run got that name first.
 */
export async function mark(engine: Engine, run: OwnedResources, project: string, suffix = ""): Promise<boolean> {
  const { owner, expiresAt, kept, place } = run;
  const lease = JSON.stringify({
    owner,
    expiresAt,
    kept,
    scratch: place.scratch,
    manifest: place.manifest,
  } satisfies Lease);
  const Labels = { ...ownershipLabels(place), [ROLE_LABEL]: "marker", [PROJECT_LABEL]: project, [LEASE_LABEL]: lease };
  const volume = await engine.volumes.create({ Name: `testenv-${place.slot}.marker${suffix}`, Labels });
  return volume.Labels?.[LEASE_LABEL] === lease;
}

export function isMarker(volume: Volume): boolean {
  return volume.Labels?.[ROLE_LABEL] === "marker";
}

/** Every run that has markers on the engine, as far as they tell. */
export async function markedRuns(engine: Engine): Promise<OwnedResources[]> {
  const runs = new Map<string, OwnedResources>();
  for (const { Labels } of await engine.volumes.list({ label: [`${ROLE_LABEL}=marker`] })) {
    const { [SLOT_LABEL]: slot, [REPO_LABEL]: repo = "", [PROJECT_LABEL]: project } = Labels ?? {};
    const lease = readLease(Labels?.[LEASE_LABEL]);
    if (slot === undefined || lease === undefined || basename(lease.scratch) !== SCRATCH_PREFIX + slot) continue;
    const { scratch, manifest, ...terms } = lease;
    const earlier = runs.get(slot);
    const projects = new Set([...(earlier?.projects ?? []), ...(project ? [project] : [])]);
    const run = earlier?.kept
      ? earlier
      : { ...nothingOwned(), ...terms, place: { slot, repo, scratch, manifest }, platforms: [DOCKER] };
    runs.set(slot, { ...run, projects: [...projects] });
  }
  return [...runs.values()];
}

/** A marker that we cannot read proves nothing, so its run is left alone. */
function readLease(label = ""): Lease | undefined {
  try {
    const lease: Lease = JSON.parse(label);
    return typeof lease.scratch === "string" && Number.isInteger(lease.owner.pid) ? lease : undefined;
  } catch {
    return undefined;
  }
}
