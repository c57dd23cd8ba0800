import { createReadStream } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import tar from "tar-stream";
import { within } from "../../../isolation/paths.js";
import { serviceOf } from "../../../platforms/docker/containers/project.js";
import { archivePath } from "../../../platforms/docker/data/archives.js";
import type { DataPlace } from "../../../platforms/docker/data/places.js";
import type { Container } from "../../../platforms/docker/engine/container-types.js";
import { NotSaved } from "./exclusions.js";
import { changedInputs, describeChanges, keyOf, type PlannedLaunch } from "./key.js";
import { INPUTS_FILE, type Miss } from "./lookup.js";
import { checksumOf, type Description, type SavedPlace, writeJson } from "./store.js";

/** An overlay copies a whole file when it is first opened for writing, and a query would wait for that. */
const LARGEST_OVERLAID_BYTES = 64 * 1024 * 1024;
/** Any shorter text may be in the data by chance. */
const SHORTEST_SLOT = 8;

type VolumeFacts = Omit<NonNullable<SavedPlace["volume"]>, "key">;

interface Saved {
  folder: string;
  places: Map<DataPlace, SavedPlace>;
  /** The containers of the databases. */
  stores: Container[];
}

/** Reads all back while the rest of the stack starts: it must be what the key says, and hold nothing of this run's. */
export async function checkSaved(
  planned: PlannedLaunch,
  { savePoint, inputs }: Miss,
  { folder, places, stores }: Saved,
): Promise<Description["files"]> {
  const { slot, workdir, scratch } = planned.context.place;
  const now = (await keyOf(planned, savePoint)).inputs;
  // In the run's own folders, only the stack can have made a change.
  const own = within(workdir, scratch) ? /^(the run's |\.)/ : /^the run's /;
  const changed = changedInputs(inputs, now).filter((what) => !own.test(what));
  if (changed.length > 0) throw new Error(`while the one-shots ran, ${describeChanges(changed, inputs, now)}`);
  writeJson(join(folder, INPUTS_FILE), inputs);

  const hostNames = new Map(stores.map((it) => [it.Id.slice(0, 12), serviceOf(it)]));
  for (const [place, { volume }] of places) {
    const { found, ...facts } = await scanArchive(archivePath(folder, place), [...hostNames.keys()]);
    if (volume) Object.assign(volume, facts);
    const why = "names its data after a host name that differs in each run; give it a hostname";
    if (found.length > 0) throw new NotSaved(Object.fromEntries(found.map((name) => [hostNames.get(name), why])));
  }

  const files: Description["files"] = {};
  for (const name of await readdir(folder)) {
    let tail: Buffer = Buffer.alloc(0);
    const search = (chunk: Buffer): void => {
      if (chunk.includes(slot) || Buffer.concat([tail, chunk.subarray(0, slot.length)]).includes(slot)) {
        const writers = savePoint.oneShots.length > 0 ? savePoint.oneShots : stores.map(serviceOf);
        throw new NotSaved(Object.fromEntries(writers.map((it) => [it, "leaves the run's slot in the data"])));
      }
      tail = Buffer.from(chunk.subarray(-slot.length));
    };
    const isSearched = name.endsWith(".tar") && slot.length >= SHORTEST_SLOT;
    files[name] = await checksumOf(join(folder, name), isSearched ? search : undefined);
  }
  return files;
}

/** What a restore needs to know of a volume's archive beforehand, and the names of its folders that hold one of `words`. */
async function scanArchive(archive: string, words: string[]): Promise<VolumeFacts & { found: string[] }> {
  const entries = tar.extract();
  pipeline(createReadStream(archive, { highWaterMark: 1024 * 1024 }), entries).catch(() => {});
  const facts: VolumeFacts = {};
  const found = new Set<string>();
  let [isPostgres, suitsOverlay] = [false, true];
  for await (const entry of entries) {
    const { name, type, size = 0, uid, gid, mode } = entry.header;
    const path = name.replace(/^[^/]*\/?|\/$/g, "");
    if (path === "") facts.overlay = { uid, gid, mode };
    else facts.first ??= path;
    if (type === "directory") for (const word of words) if (basename(path).includes(word)) found.add(word);
    // Others open all their files for writing as they start, and gain nothing.
    isPostgres ||= basename(path) === "PG_VERSION";
    // An overlay parts hard links at the first write.
    suitsOverlay &&= size <= LARGEST_OVERLAID_BYTES && ["file", "directory", "symlink"].includes(type ?? "");
    entry.resume();
  }
  return { ...facts, overlay: isPostgres && suitsOverlay ? facts.overlay : undefined, found: [...found] };
}
