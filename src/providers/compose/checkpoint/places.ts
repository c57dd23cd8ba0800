import { mkdirSync } from "node:fs";
import type { RunContext } from "../../../context.js";
import { type DataPlace, type DataPlaces, dataPlaces } from "../../../platforms/docker/data/places.js";
import type { Container } from "../../../platforms/docker/engine/container-types.js";
import { reachable, readCopies, statsOf } from "../copies-note.js";

/**
 * The places that these containers write to. Unlike `dataPlaces`, a bind stays apart from another container's that
 * holds it, as a database's folder lies in the application's.
 */
export async function placesOf(context: RunContext, containers: Container[]): Promise<DataPlaces> {
  const each = await Promise.all(containers.map((container) => dataPlaces(context, [container])));
  const merged = (kind: keyof DataPlaces): DataPlace[] => {
    const bySource = new Map<string, DataPlace>();
    for (const place of each.flatMap((places) => places[kind])) {
      const known = bySource.get(place.source);
      if (known) known.writers = [...known.writers, ...place.writers];
      else bySource.set(place.source, place);
    }
    return [...bySource.values()];
  };
  const own = merged("own");
  // The engine would make a missing folder only as the container starts.
  for (const { type, source } of own)
    if (type === "bind" && !statsOf(reachable(readCopies(context), source)))
      mkdirSync(reachable(readCopies(context), source), { recursive: true });
  return { own, shared: merged("shared"), volatile: merged("volatile") };
}

/** A container's name that is the same in every run. */
export function plainName({ Name }: Container, project: string): string {
  return Name.slice(project.length + 2);
}

export function logFile(service: string): string {
  return `${encodeURIComponent(service)}.log`;
}

export function dumpFile(container: string): string {
  return `${encodeURIComponent(container)}.dump.tar`;
}
