import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SlotInUseError } from "../errors.js";
import { thisOwner } from "./owner.js";
import { Ledger, nothingOwned, type RunPaths, randomName, scratchPath } from "./record.js";
import { releaseScratch } from "./release.js";
import { startWatchdog, type Watchdog } from "./watchdog.js";

/** Only matters where nobody can tell whether the owner lives, so it is longer than any run. */
const LEASE_MS = 24 * 3_600_000;

export interface Claim {
  ledger: Ledger;
  watchdog: Watchdog;
}

/** Takes the slot on this machine. The watchdog is there before the folder is. */
export async function claimScratch(place: RunPaths, env: NodeJS.ProcessEnv): Promise<Claim> {
  const watchdog = startWatchdog(place.scratch, env);
  try {
    mkdirSync(place.scratch, { mode: 0o700 });
  } catch (error) {
    await watchdog.dismiss();
    throw (error as NodeJS.ErrnoException).code === "EEXIST" ? new SlotInUseError(place.slot) : error;
  }
  const ledger = new Ledger({
    ...nothingOwned(),
    place,
    owner: thisOwner(),
    expiresAt: new Date(Date.now() + LEASE_MS).toISOString(),
    kept: false,
    started: false,
    ownProjects: [],
    namedPorts: {},
  });
  ledger.update(() => {});
  for (const folder of new Set([place.data, place.tmp, place.workdir])) mkdirSync(folder, { recursive: true });
  return { ledger, watchdog };
}

/** The manifest as it was at launch, which is the one that tears the stack down. */
export function manifestCopyPath(scratch: string): string {
  return join(scratch, "manifest.yaml");
}

export function copyManifest(scratch: string, text: string): void {
  writeFileSync(manifestCopyPath(scratch), text);
}

/** A private, empty folder that is removed afterwards, even if this process is killed. */
export async function withScratch<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const slot = randomName(10);
  const scratch = scratchPath(slot);
  const data = join(scratch, "data");
  const folders = { scratch, data, tmp: data, src: data, workdir: data, folder: data };
  const place = { slot, repo: "", project: "", profile: "default", params: {}, manifest: "", ...folders };
  const { watchdog } = await claimScratch(place, process.env);
  try {
    return await use(data);
  } finally {
    await releaseScratch(scratch);
    await watchdog.dismiss();
  }
}
