import { unlessMissing } from "../../docker/errors.js";
import { COMPOSE_PROJECT, PROJECT_LABEL, SLOT_LABEL } from "../../isolation/labels.js";
import type { Others } from "../../isolation/others.js";
import type { RunContext } from "../context.js";
import type { Place } from "../record.js";
import { type Inventory, nameOf, othersOf, readInventory, readTags } from "../survey/others.js";

/** A random slot is this long. A shorter one, such as `1` or `db`, is in many names by chance. */
const TELLING_LENGTH = 10;

type Labels = Record<string, string> | null;

/** All that was there before the run. What setup's steps made under the slot's name is the run's own. */
export async function readBaseline(context: RunContext): Promise<Others> {
  const engine = await context.engine();
  const [inventory, tags] = await Promise.all([readInventory(context), readTags(engine)]);
  const named = slotNamed(context.place, inventory);
  // The engine's times are whole seconds.
  const start = Math.floor(Date.parse(context.journal.events[0]?.ts ?? new Date().toISOString()) / 1000) * 1000;
  const foreign = (name: string, labels: Labels, createdMs: number): boolean =>
    !context.ledger.record.projects.includes(labels?.[COMPOSE_PROJECT] ?? "") &&
    !(named(name, labels) && createdMs >= start);
  for (const tag of [...tags.keys()].filter((name) => named(name, null))) {
    const tagged = (await unlessMissing(engine.images.inspect(tag)))?.Metadata.LastTagTime;
    if (Date.parse(tagged ?? "") >= start) tags.delete(tag);
  }
  const others = await othersOf(context, {
    containers: inventory.containers.filter((it) => foreign(nameOf(it), it.Labels, it.Created * 1000)),
    networks: inventory.networks.filter((it) => foreign(it.Name, it.Labels, Date.parse(it.Created))),
    volumes: inventory.volumes.filter((it) => foreign(it.Name, it.Labels, Date.parse(it.CreatedAt))),
  });
  return { ...others, tags };
}

/** Whether a thing's name, project or label says that it is this run's. */
export function slotNamed(place: Place, inventory: Inventory): (name: string, labels: Labels) => boolean {
  const theirs = otherRunsProjects(place, inventory);
  // `pr-1` is a part of every name of the run `pr-1-b`.
  const longer = inventory.volumes
    .flatMap(({ Labels }) => Labels?.[SLOT_LABEL] ?? [])
    .filter((slot) => slot !== place.slot && slot.includes(place.slot));
  const carries = (name: string): boolean => carriesSlot(name, place) && !longer.some((slot) => name.includes(slot));
  return (name, labels) => {
    const project = labels?.[COMPOSE_PROJECT] ?? "";
    if (labels?.[SLOT_LABEL] !== undefined) return labels[SLOT_LABEL] === place.slot;
    // Compose calls the first container of any service `test` PROJECT-test-1.
    const isNumbered = name.startsWith(project) && /^[-_]test-\d+$/.test(name.slice(project.length));
    return !theirs.includes(project) && (carries(project) || (!isNumbered && carries(name)));
  };
}

export function carriesSlot(name: string, { slot }: Place): boolean {
  const mark = slot.length >= TELLING_LENGTH ? slot : `test-${slot}`;
  return (
    new RegExp(`(?<![a-z0-9])${mark}(?![a-z0-9])`).test(name) || (slot.length === TELLING_LENGTH && name.endsWith(slot))
  );
}

export function otherRunsProjects({ slot }: Place, { volumes }: Inventory): string[] {
  return volumes.flatMap(({ Labels }) => (Labels?.[SLOT_LABEL] === slot ? [] : (Labels?.[PROJECT_LABEL] ?? [])));
}
