import { posix } from "node:path";
import type { RunContext, RunInfo } from "../../../context.js";
import { kindOf } from "../../../host/paths.js";
import { type DataPlace, type DataPlaces, dataPlaces } from "../data/places.js";
import { PACKAGE_FOLDERS } from "../data/written.js";
import type { Container } from "../engine/container-types.js";

/** `launch.reset`, with its defaults. */
export function resetSettings({ loaded }: RunInfo): { restart: string[]; keep: string[] } {
  const { restart = [], keep = [] } = loaded.manifest.phases.launch?.reset || {};
  return { restart, keep };
}

/** `own` are put back. `shared` hold data that is not the run's. */
export async function placesToReset(context: RunContext, containers: Container[]): Promise<DataPlaces> {
  const { own, shared, volatile } = await dataPlaces(context, containers);
  const { keep } = resetSettings(context);
  const isWanted = ({ name, services }: DataPlace): boolean =>
    !PACKAGE_FOLDERS.includes(posix.basename(name)) && !services.some((it) => keep.includes(it));
  return {
    own: own.filter(isWanted),
    shared: shared.filter(({ type, source }) => type === "volume" || kindOf(source) === "folder"),
    volatile,
  };
}
