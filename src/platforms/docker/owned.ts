import { existsSync, readFileSync } from "node:fs";
import { COMPOSE_PROJECT, commandLabel, ROLE_LABEL, SLOT_LABEL } from "../../isolation/labels.js";
import { holdsScratch, type OwnedResources, orphansPath } from "../../ownership/record.js";
import type { ContainerSummary, Labels } from "./engine/container-types.js";
import type { Engine } from "./engine/engine.js";
import { unlessMissing } from "./engine/errors.js";
import type { ImageSummary } from "./engine/images.js";
import type { CallOptions } from "./engine/transport.js";
import { isNote, notesIn, undoImageWork } from "./image-notes.js";
import { isMarker } from "./marker.js";

/** Compose puts these on containers only, so an image that has them was committed from one. */
const CONFIG_HASH = "com.docker.compose.config-hash";
const COMPOSE_IMAGE = "com.docker.compose.image";

export interface Owned {
  kind: "container" | "network" | "volume" | "image" | "marker";
  name: string;
  /** Those that a container mounts. */
  volumes?: string[];
  remove(): Promise<void>;
}

export function carriesRunsLabel({ place: { slot }, projects }: OwnedResources, labels: Labels | null): boolean {
  const owner = labels?.[SLOT_LABEL];
  if (owner === undefined) return projects.includes(labels?.[COMPOSE_PROJECT] ?? "");
  return owner === slot || labels?.[commandLabel(slot)] !== undefined;
}

/**
 * False for a container that has the run's labels only from its image: one that the run built, or that someone
 * committed from a container of the run's.
 */
export async function hasOwnLabels(
  engine: Engine,
  { place: { slot }, projects }: OwnedResources,
  { Labels, ImageID }: Pick<ContainerSummary, "Labels" | "ImageID">,
  call?: CallOptions,
): Promise<boolean> {
  const inProject = Labels[SLOT_LABEL] === undefined || projects.includes(Labels[COMPOSE_PROJECT] ?? "");
  // No image can hold its own id, so Compose put this label on the container.
  if (inProject && Labels[COMPOSE_IMAGE] === ImageID) return true;
  const image = await engine.images.labelsOf(ImageID, call);
  const isSet = (label: string): boolean => Labels[label] !== undefined && Labels[label] !== image[label];
  const proofs = [commandLabel(slot), SLOT_LABEL, ROLE_LABEL, ...(inProject ? [COMPOSE_PROJECT, CONFIG_HASH] : [])];
  return proofs.some(isSet) || isTestenvs(image);
}

export async function withoutInherited(
  engine: Engine,
  run: OwnedResources,
  containers: ContainerSummary[],
  call?: CallOptions,
): Promise<ContainerSummary[]> {
  const own = await Promise.all(containers.map((container) => hasOwnLabels(engine, run, container, call)));
  return containers.filter((_, index) => own[index]);
}

/** An image that testenv made for a container of its own. */
function isTestenvs(image: Labels | null): boolean {
  return image?.[ROLE_LABEL] !== undefined && image[ROLE_LABEL] !== "one-off";
}

export function recordedVolumes(run: OwnedResources): string[] {
  const path = orphansPath(run.place.scratch);
  const orphans = existsSync(path) && holdsScratch(run) ? readFileSync(path, "utf8").split("\n") : [];
  return orphans.filter(Boolean);
}

/** What is on the engine and is the run's: by its label, by its projects, or by its record. */
export async function ownedThings(engine: Engine, run: OwnedResources, signal?: AbortSignal): Promise<Owned[]> {
  const {
    place: { slot },
    projects,
  } = run;
  const call = { signal };
  const labelled = (labels: Labels | null): boolean => carriesRunsLabel(run, labels);
  const recorded = recordedVolumes(run);
  // A container that is still being created when its volume goes has the engine make the volume again, unlabelled.
  const remade = (name: string, labels: Labels | null): boolean =>
    Object.keys(labels ?? {}).length === 0 && projects.some((project) => name.startsWith(`${project}_`));

  const [containers, networks, volumes, images] = await Promise.all([
    engine.containers.list({}, call),
    engine.networks.list({}, call),
    engine.volumes.list({}, call),
    ownedImages(engine, run, call),
  ]);
  const things: Owned[] = [];
  const carriers = containers.filter(({ Labels }) => labelled(Labels));
  const own = await withoutInherited(engine, run, carriers, call);
  for (const { Id, Names, Mounts } of own) {
    things.push({
      kind: "container",
      name: Names[0]?.slice(1) ?? Id,
      volumes: Mounts?.flatMap(({ Name }) => Name ?? []),
      remove: () => engine.containers.remove(Id, call),
    });
  }
  for (const { Id, Name, Labels } of networks) {
    if (!labelled(Labels)) continue;
    things.push({ kind: "network", name: Name, remove: () => engine.networks.remove(Id, call) });
  }
  for (const volume of volumes) {
    const { Name, Labels } = volume;
    if (isNote(volume) && Labels?.[SLOT_LABEL] === slot) continue;
    if (!labelled(Labels) && !remade(Name, Labels) && !recorded.includes(Name)) continue;
    things.push({
      kind: isMarker(volume) ? "marker" : "volume",
      name: Name,
      remove: () => engine.volumes.remove(Name, call),
    });
  }
  const notes = notesIn(volumes).filter((note) => note.slot === slot);
  if (notes.length > 0) {
    const name = [...new Set(notes.map(({ tag, now }) => tag ?? now))].join(", ");
    // The other images wait for release's next look: one may be under a tag that has to be put back.
    return [...things, { kind: "image", name, remove: () => undoImageWork(engine, notes) }];
  }
  // The engine would refuse to remove an image that someone else's container runs on.
  const others = carriers.filter((container) => !own.includes(container));
  const held = await Promise.all(others.map(({ ImageID }) => unlessMissing(engine.images.inspect(ImageID, call))));
  const inUse = held.flatMap((image) => (image ? [image.Id, ...(image.RepoTags ?? [])] : []));
  for (const name of images.filter((it) => !inUse.includes(it)))
    things.push({ kind: "image", name, remove: () => engine.images.remove(name, call) });
  return things;
}

/**
 * Tags, and the ids of untagged images. A label is not enough for a tag: an image can have other owners' tags too,
 * and one that is made from ours inherits our labels. Nor does every Compose label what it builds.
 */
export async function ownedImages(
  engine: Engine,
  { place: { slot }, projects }: OwnedResources,
  call?: CallOptions,
): Promise<string[]> {
  const [labelled, named] = await Promise.all([
    engine.images.list({ label: [`${SLOT_LABEL}=${slot}`] }, call),
    projects.length === 0 ? [] : engine.images.list({ reference: projects.map((project) => `${project}-*`) }, call),
  ]);
  const tagsOf = ({ RepoTags }: ImageSummary): string[] => (RepoTags ?? []).filter((tag) => tag !== "<none>:<none>");
  const foreign = ({ Labels }: ImageSummary): boolean =>
    Labels?.[SLOT_LABEL] !== undefined ||
    !projects.some((project) => (Labels?.[COMPOSE_PROJECT] ?? project) === project);
  const isBuilt = ({ Labels }: ImageSummary): boolean => Labels?.[CONFIG_HASH] === undefined;
  const namesSlot = new RegExp(`(?<![a-z0-9])${slot}(?![a-z0-9])`);
  const names = [
    ...labelled
      .filter(isBuilt)
      .flatMap((image) =>
        tagsOf(image).length === 0
          ? [image.Id]
          : tagsOf(image).filter((tag) => namesSlot.test(tag) || isTestenvs(image.Labels)),
      ),
    ...named.filter((image) => isBuilt(image) && !foreign(image)).flatMap(tagsOf),
  ];
  return [...new Set(names)];
}
