import { mkdir } from "node:fs/promises";
import { realPath } from "../../../host/paths.js";
import { within } from "../../../isolation/paths.js";
import { archivePath, rootOf } from "../../../platforms/docker/data/archives.js";
import type { DataPlace, DataPlaces } from "../../../platforms/docker/data/places.js";
import { readCopies } from "../copies-note.js";
import { BindChanges } from "./bind-changes.js";
import type { PlannedLaunch } from "./key.js";
import type { SavedPlace } from "./store.js";

/** What has git keep an empty folder. */
const PLACEHOLDER = /^\.(git)?keep$|^\.gitignore$/;

/** The places of a launch that saves. Make it before anything can write to a bind. */
export class SavedPlaces {
  /** Those that are saved whole, since they hold none of the user's files. */
  readonly whole: DataPlace[];
  /** Those that have been added to the checkpoint. */
  readonly added = new Map<DataPlace, SavedPlace>();
  private readonly bound = new Map<DataPlace, BindChanges>();

  constructor(
    private readonly planned: PlannedLaunch,
    readonly mounted: DataPlaces,
  ) {
    const { context, isolated } = planned;
    const { binds } = isolated.draft;
    const startsEmpty = ({ source }: DataPlace): boolean =>
      binds.some(({ path }) => path === source) &&
      binds.every(({ path, mode }) => mode === "empty" || !within(path, source));
    for (const place of mounted.own.filter((it) => it.type === "bind" && !startsEmpty(it))) {
      const files = new BindChanges(place.source, readCopies(context));
      const names = files.note(this.isOtherThan(place));
      const isVacant = within(realPath(place.source), realPath(context.place.data))
        ? names?.length === 0
        : // Under `key`, a run could restore it over files that have come since.
          planned.globs === undefined && names?.every((name) => PLACEHOLDER.test(name));
      if (!isVacant) this.bound.set(place, files);
    }
    this.whole = mounted.own.filter((place) => !this.bound.has(place));
  }

  /** Those that are saved whole, and that one of these services may write to. */
  wholeOf(services: string[]): DataPlace[] {
    return this.whole.filter(({ writers }) => writers.some((it) => services.includes(it)));
  }

  /** Of a bind with the user's files, packs what has changed into the folder. */
  async add(chosen: DataPlace[], folder: string): Promise<void> {
    const { model } = this.planned.isolated;
    const keyOfVolume = ({ source }: DataPlace): string | undefined =>
      Object.entries(model.volumes ?? {}).find(([, { name }]) => name === source)?.[0];
    await mkdir(folder, { recursive: true, mode: 0o700 });
    for (const place of chosen) {
      const changes = await this.bound
        .get(place)
        ?.pack(this.isOtherThan(place), rootOf(place), archivePath(folder, place));
      const key = place.type === "volume" ? keyOfVolume(place) : undefined;
      if (changes || !this.bound.has(place))
        this.added.set(place, { name: place.name, changes, volume: key === undefined ? undefined : { key } });
    }
  }

  private isOtherThan(place: DataPlace): (path: string) => boolean {
    const others = new Set(this.mounted.own.filter((it) => it !== place).map(({ source }) => source));
    return (path) => others.has(path);
  }
}
