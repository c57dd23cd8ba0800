import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { within } from "../../../isolation/paths.js";
import { serviceOf } from "../../../platforms/docker/containers/project.js";
import { archivePath } from "../../../platforms/docker/data/archives.js";
import type { DataPlace } from "../../../platforms/docker/data/places.js";
import type { Container } from "../../../platforms/docker/engine/container-types.js";
import { ArchiveScan, TextSearch } from "./archive-scan.js";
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
export async function checkSaved(planned: PlannedLaunch, miss: Miss, saved: Saved): Promise<Description["files"]> {
  await checkInputs(planned, miss);
  writeJson(join(saved.folder, INPUTS_FILE), miss.inputs);
  return checkFiles(planned.context.place.slot, miss.savePoint.oneShots, saved);
}

async function checkInputs(planned: PlannedLaunch, { savePoint, inputs }: Miss): Promise<void> {
  const { workdir, scratch } = planned.context.place;
  const now = (await keyOf(planned, savePoint)).inputs;
  // In the run's own folders, only the stack can have made a change.
  const own = within(workdir, scratch) ? /^(the run's |\.)/ : /^the run's /;
  const changed = changedInputs(inputs, now).filter((what) => !own.test(what));
  if (changed.length > 0) throw new Error(`while the one-shots ran, ${describeChanges(changed, inputs, now)}`);
}

/** One reading of each file gives its checksum, what a restore must know of it, and any name of this run's in it. */
async function checkFiles(
  slot: string,
  oneShots: string[],
  { folder, places, stores }: Saved,
): Promise<Description["files"]> {
  const hostNames = new Map(stores.map((it) => [it.Id.slice(0, 12), serviceOf(it)]));
  const archives = new Map([...places].map(([place, saved]) => [archivePath(folder, place), saved]));
  const files: Description["files"] = {};
  for (const name of await readdir(folder)) {
    const saved = archives.get(join(folder, name));
    const scan = saved && new ArchiveScan([...hostNames.keys()]);
    const slotSearch = name.endsWith(".tar") && slot.length >= SHORTEST_SLOT ? new TextSearch(slot) : undefined;
    files[name] = await checksumOf(join(folder, name), (chunk) => {
      scan?.write(chunk);
      slotSearch?.write(chunk);
    });
    if (saved?.volume) Object.assign(saved.volume, scan?.facts());
    const named = [...hostNames].flatMap(([hostName, service]) => (scan?.found.has(hostName) ? [service] : []));
    if (named.length > 0)
      throw NotSaved.because(named, "names its data after a host name that differs in each run; give it a hostname");
    if (slotSearch?.isFound)
      throw NotSaved.because(
        oneShots.length > 0 ? oneShots : stores.map(serviceOf),
        "leaves the run's slot in the data",
      );
  }
  return files;
}
