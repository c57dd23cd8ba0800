import { ownershipLabels, PROJECT_LABEL, REPO_LABEL, ROLE_LABEL, SLOT_LABEL } from "../../isolation/labels.js";
import { LEASE, leaseOf, runOfLease } from "../../ownership/lease.js";
import type { OwnedResources } from "../../ownership/record.js";
import { DOCKER } from "./connection.js";
import type { Engine } from "./engine/engine.js";
import type { Volume } from "./engine/volumes.js";

/**
 * Writes the run's lease and one of its projects on the engine, as an empty volume. Labels cannot change, so each
 * later fact is another marker, told apart by `suffix`. False when another run got that name first.
 */
export async function mark(engine: Engine, run: OwnedResources, project: string, suffix = ""): Promise<boolean> {
  const { place } = run;
  const lease = leaseOf(run);
  const Labels = { ...ownershipLabels(place), [ROLE_LABEL]: "marker", [PROJECT_LABEL]: project, [LEASE]: lease };
  const volume = await engine.volumes.create({ Name: `testenv-${place.slot}.marker${suffix}`, Labels });
  return volume.Labels?.[LEASE] === lease;
}

export function isMarker(volume: Volume): boolean {
  return volume.Labels?.[ROLE_LABEL] === "marker";
}

/** Every run that has markers on the engine, as far as they tell. */
export async function markedRuns(engine: Engine): Promise<OwnedResources[]> {
  const runs = new Map<string, OwnedResources>();
  for (const { Labels } of await engine.volumes.list({ label: [`${ROLE_LABEL}=marker`] })) {
    const { [SLOT_LABEL]: slot = "", [REPO_LABEL]: repo, [PROJECT_LABEL]: project, [LEASE]: lease } = Labels ?? {};
    const marked = runOfLease(lease, { slot, repo });
    if (marked === undefined) continue;
    const earlier = runs.get(slot);
    const projects = new Set([...(earlier?.projects ?? []), ...(project ? [project] : [])]);
    const run = earlier?.kept ? earlier : { ...marked, platforms: [DOCKER] };
    runs.set(slot, { ...run, projects: [...projects] });
  }
  return [...runs.values()];
}
