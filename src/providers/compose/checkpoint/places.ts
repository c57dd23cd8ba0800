import { mkdirSync } from "node:fs";
import type { RunContext } from "../../../context.js";
import { type DataPlaces, dataPlaces } from "../../../platforms/docker/data/places.js";
import type { Container } from "../../../platforms/docker/engine/container-types.js";
import { reachable, readCopies, statsOf } from "../copies-note.js";

/** Their places, with each of the run's own folders made: the engine would make a missing one only as its container starts. */
export async function makePlaces(context: RunContext, containers: Container[]): Promise<DataPlaces> {
  const places = await dataPlaces(context, containers);
  const copies = readCopies(context);
  for (const { type, source } of places.own)
    if (type === "bind" && !statsOf(reachable(copies, source)))
      mkdirSync(reachable(copies, source), { recursive: true });
  return places;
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
