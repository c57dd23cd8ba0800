import { posix } from "node:path";
import type { RunContext, RunInfo } from "../../../context.js";
import { kindOf } from "../../../host/paths.js";
import { within } from "../../../isolation/paths.js";
import { type DataPlace, dataPlaces } from "../data/places.js";
import type { Container } from "../engine/container-types.js";
import { hostPathOf } from "../inventory.js";
import { holdsUsersFiles } from "./bound-files.js";
import { PACKAGE_FOLDERS } from "./files.js";

/** `launch.reset`, with its defaults. */
export function resetSettings({ loaded }: RunInfo): { restart: string[]; keep: string[] } {
  const { restart = [], keep = [] } = loaded.manifest.phases.launch?.reset || {};
  return { restart, keep };
}

/** `own` are put back. `shared` hold data that is not the run's. */
export async function placesOf(
  context: RunContext,
  containers: Container[],
): Promise<Record<"own" | "shared" | "volatile", DataPlace[]>> {
  const { own, shared, volatile } = await dataPlaces(context, containers);
  // A database's folder may lie in the application's, and stands for itself.
  const code = own.filter((place) => holdsUsersFiles(context, place));
  const isInner = (source: string): boolean => code.some((it) => source !== it.source && within(source, it.source));
  const withInner = containers.map((it) => ({
    ...it,
    Mounts: it.Mounts.filter(({ Type, Source }) => Type === "bind" && isInner(hostPathOf(Source))),
  }));
  const inner = (await dataPlaces(context, withInner)).own;
  const { keep } = resetSettings(context);
  const isWanted = ({ name, services }: DataPlace): boolean =>
    !PACKAGE_FOLDERS.includes(posix.basename(name)) && !services.some((it) => keep.includes(it));
  return {
    own: [...own, ...inner].filter(isWanted),
    shared: shared.filter(({ type, source }) => type === "volume" || kindOf(source) === "folder"),
    volatile,
  };
}

/** Where the container has the place, or parts of it that are no other one of `all`. */
export function destinationsOf({ Mounts }: Container, place: DataPlace, all: DataPlace[] = []): string[] {
  const { type, source } = place;
  const inner = all.filter((it) => it.type === "bind" && it.source !== source && within(it.source, source));
  const isPart = (path: string): boolean => within(path, source) && !inner.some((it) => within(path, it.source));
  return Mounts.filter(
    ({ Type, Name, Source }) => Type === type && (type === "volume" ? Name === source : isPart(hostPathOf(Source))),
  ).map(({ Destination }) => Destination);
}
