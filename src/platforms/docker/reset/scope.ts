import type { RunInfo } from "../../../context.js";
import { within } from "../../../isolation/paths.js";
import type { DataPlace } from "../data/places.js";
import type { Container } from "../engine/container-types.js";
import { hostPathOf } from "../inventory.js";

/** `launch.reset`, with its defaults. */
export function resetSettings({ loaded }: RunInfo): { restart: string[]; keep: string[] } {
  const { restart = [], keep = [] } = loaded.manifest.phases.launch?.reset || {};
  return { restart, keep };
}

/** Where the container has the place, or parts of it. */
export function destinationsOf({ Mounts }: Container, { type, source }: DataPlace): string[] {
  return Mounts.filter(
    ({ Type, Name, Source }) =>
      Type === type && (type === "volume" ? Name === source : within(hostPathOf(Source), source)),
  ).map(({ Destination }) => Destination);
}
