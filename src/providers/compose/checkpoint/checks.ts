import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { within } from "../../../isolation/paths.js";
import { serviceOf } from "../../../platforms/docker/containers/project.js";
import { archivePath } from "../../../platforms/docker/data/archives.js";
import type { DataPlace } from "../../../platforms/docker/data/places.js";
import type { Container } from "../../../platforms/docker/engine/container-types.js";
import { ArchiveScan } from "./archive-scan.js";
import { NotSaved } from "./exclusions.js";
import { changedInputs, describeChanges, keyOf, type PlannedLaunch } from "./key.js";
import { INPUTS_FILE, type Miss } from "./lookup.js";
import { checksumOf, type Description, type SavedPlace, writeJson } from "./store.js";

/** Any shorter text may be in the data by chance. */
const SHORTEST_SLOT = 8;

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
  const archives = new Map([...places].map(([place, saved]) => [archivePath(folder, place), saved]));
  const files: Description["files"] = {};
  for (const name of await readdir(folder)) {
    const saved = archives.get(join(folder, name));
    const scan = saved && new ArchiveScan([...hostNames.keys()]);
    const holdsSlot = name.endsWith(".tar") && slot.length >= SHORTEST_SLOT ? searchFor(slot) : undefined;
    let hasSlot = false;
    files[name] = await checksumOf(join(folder, name), (chunk) => {
      scan?.write(chunk);
      hasSlot ||= holdsSlot?.(chunk) ?? false;
    });
    if (saved?.volume) Object.assign(saved.volume, scan?.facts());
    const why = "names its data after a host name that differs in each run; give it a hostname";
    if (scan?.found.size) throw new NotSaved(Object.fromEntries([...scan.found].map((it) => [hostNames.get(it), why])));
    if (hasSlot) {
      const writers = savePoint.oneShots.length > 0 ? savePoint.oneShots : stores.map(serviceOf);
      throw new NotSaved(Object.fromEntries(writers.map((it) => [it, "leaves the run's slot in the data"])));
    }
  }
  return files;
}

/** Tells for each chunk of a file, in turn, whether the text ends in it. */
function searchFor(text: string): (chunk: Buffer) => boolean {
  let tail = Buffer.alloc(0);
  return (chunk) => {
    const seam = Buffer.concat([tail, chunk.subarray(0, text.length)]);
    tail = Buffer.from(chunk.subarray(-text.length));
    return seam.includes(text) || chunk.includes(text);
  };
}
