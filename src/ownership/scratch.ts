import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { messageOf, SlotInUseError, UsageError } from "../errors.js";
import type { Sources } from "../manifest/loaded.js";
import type { SharedPlatform } from "../platforms/platform.js";
import { SHARED_PLATFORMS } from "../platforms/registry.js";
import { identify, thisOwner } from "./owner.js";
import { Ledger, nothingOwned, type RunPaths, randomName, scratchPath, scratchRoots, shortcutTo } from "./record.js";
import { releaseScratch } from "./release.js";
import { startWatchdog, type Watchdog } from "./watchdog.js";

const MANIFEST_COPY = "manifest-files.json";

/** Only matters where nobody can tell whether the owner lives, so it is longer than any run. */
const LEASE_MS = 24 * 3_600_000;

/** A socket's path has 103 bytes at most, and Python, Chromium and others add up to 46 to TMPDIR. */
const LONGEST_TMP_BYTES = 57;

export interface Claim {
  ledger: Ledger;
  watchdog: Watchdog;
}

/**
 * The first root whose files the platform can mount. Undefined when there is none, or it does not say: what needs
 * the platform, or a mount, reports that later.
 */
export function visibleRoot(
  platform: SharedPlatform | undefined,
  { env, signal }: { env?: NodeJS.ProcessEnv; signal?: AbortSignal } = {},
): Promise<string | undefined> {
  const look = platform?.withView?.(env ?? process.env, signal, async (sees) => {
    for (const root of scratchRoots()) {
      mkdirSync(root, { recursive: true, mode: 0o700 });
      // A virtual machine has a /tmp of its own, so only a new folder tells.
      const probe = mkdtempSync(join(root, "testenv.probe-"));
      if (await sees(probe).finally(() => rmdirSync(probe))) return root;
    }
    return undefined;
  });
  return Promise.resolve(look).catch(() => undefined);
}

/** Takes the slot on this machine. The watchdog is there before the folder is. */
export async function claimScratch(place: RunPaths, env: NodeJS.ProcessEnv, sources?: Sources): Promise<Claim> {
  const watchdog = startWatchdog(place.scratch, env);
  try {
    mkdirSync(place.scratch, { mode: 0o700 });
  } catch (error) {
    await watchdog.dismiss();
    throw (error as NodeJS.ErrnoException).code === "EEXIST"
      ? new SlotInUseError(place.slot)
      : unwritable(place, error);
  }
  const ledger = new Ledger({
    ...nothingOwned(),
    place,
    owner: thisOwner(),
    watchdog: watchdog.pid === undefined ? undefined : identify(watchdog.pid),
    expiresAt: new Date(Date.now() + LEASE_MS).toISOString(),
    kept: false,
    started: false,
    ownProjects: [],
    namedPorts: {},
  });
  try {
    ledger.update(() => {});
    for (const folder of new Set([place.data, place.tmp, place.workdir])) mkdirSync(folder, { recursive: true });
    if (sources) writeFileSync(join(place.scratch, MANIFEST_COPY), JSON.stringify([...sources]));
  } catch (error) {
    rmSync(place.scratch, { recursive: true, force: true });
    await watchdog.dismiss();
    throw unwritable(place, error);
  }
  // A scratch folder is elsewhere only for an engine that cannot see the temp folder, and so would not see the link.
  const isInTemp = dirname(place.scratch) === scratchRoots()[0];
  if (isInTemp && Buffer.byteLength(place.tmp) > LONGEST_TMP_BYTES) shortenTmp(ledger);
  return { ledger, watchdog };
}

/** The manifest as it was at launch, which is the one that tears the stack down. */
export function launchedSources({ scratch }: RunPaths): Sources {
  const copy = join(scratch, MANIFEST_COPY);
  // A stack that version 1.0 left up must still come down.
  if (!existsSync(copy)) return new Map([["manifest.yaml", readFileSync(join(scratch, "manifest.yaml"), "utf8")]]);
  return new Map(JSON.parse(readFileSync(copy, "utf8")));
}

function shortenTmp(ledger: Ledger): void {
  const { scratch, tmp } = ledger.record.place;
  try {
    const shortTmp = join(shortcutTo(scratch), basename(tmp));
    ledger.update(({ place }) => Object.assign(place, { shortTmp }));
  } catch {
    // Where /tmp cannot be written, the long path still serves for all but sockets.
  }
}

function unwritable({ scratch }: RunPaths, error: unknown): UsageError {
  return new UsageError(
    `cannot write the run's temporary files: ${messageOf(error)}. Make room in ${dirname(scratch)}, or set TMPDIR to another folder`,
  );
}

/** A private, empty folder that is removed afterwards, even if this process is killed. */
export async function withScratch<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const slot = randomName(10);
  const scratch = scratchPath(slot, await visibleRoot(SHARED_PLATFORMS[0]));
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
