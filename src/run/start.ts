import { messageOf, SlotInUseError, UsageError } from "../errors.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { Ledger } from "../ownership/record.js";
import { releaseAfresh } from "../ownership/release.js";
import { visibleRoot } from "../ownership/scratch.js";
import { isAbandoned } from "../ownership/sweep.js";
import { awaitWatchdog } from "../ownership/watchdog.js";
import { hostPlatform, reachablePlatform, stackPlatform } from "../platforms/registry.js";
import { fillPlaceholders, shortages, sweepAbandoned } from "./claim.js";
import { prepareFolder } from "./folder.js";
import type { AttemptOptions } from "./options.js";
import { choosePaths } from "./paths.js";
import { acquire } from "./phases/index.js";
import { type Provenance, readProvenance } from "./provenance.js";
import { Session } from "./session.js";

export interface Started {
  session: Session;
  provenance: Provenance;
  /** False when a phase did not pass. The caller still has to tear down. */
  ready: boolean;
}

/** Opens a run and takes it to where tests can begin. Throws only `UsageError`, and then nothing is left. */
export async function start(
  loaded: LoadedManifest,
  options: AttemptOptions,
  { withStack }: { withStack: boolean },
): Promise<Started> {
  await hostPlatform.checkSettings?.(options.env ?? process.env);
  const platform = stackPlatform(loaded);
  const root = (await platform.isRequired(loaded)) ? await visibleRoot(platform, options) : undefined;
  const place = choosePaths(loaded, options, { runsSetup: withStack, root });
  const earlier = Ledger.open(place.scratch)?.record;
  if (earlier !== undefined && isAbandoned(earlier)) {
    await awaitWatchdog(earlier, options.signal);
    await releaseAfresh(earlier, options.env, options.signal);
  }
  const provenance = readProvenance(loaded);
  const session = await Session.open(loaded, place, options);
  try {
    session.announce();
    if (withStack) {
      await claim(session).catch((error: unknown) => {
        if (error instanceof SlotInUseError) throw error;
        session.unclaimed = { error };
      });
    }
    try {
      prepareFolder(place.folder);
    } catch (error) {
      throw new UsageError(`cannot write the run's files: ${messageOf(error)}`);
    }
    const ready = !withStack || (await acquire(session, provenance));
    return { session, ready, provenance: await provenance };
  } catch (error) {
    await session.release();
    await session.close();
    throw error;
  }
}

/** Takes the slot on the stack's platform, leases ports and starts to watch the live stack. */
export async function claim(session: Session): Promise<void> {
  const { context, options } = session;
  const { loaded, place, connections } = context;
  // Loading the provider overlaps with the platform's first answers. Setup reports it if that fails.
  void session.provider().catch(() => {});
  const platform = await reachablePlatform(loaded, connections);
  const short = await shortages(loaded, place.profile, connections);
  if (short.length > 0)
    throw new Error(`${short.join("; ")}. Choose a smaller one of requires.profiles, or give it more.`);
  session.sweeping = sweepAbandoned(context, platform ? [platform] : []);
  const chosenSlot = options.slot !== undefined;
  if (chosenSlot) await session.sweeping;
  await Promise.all([platform?.claim(context, { chosenSlot }), fillPlaceholders(context, platform), session.checker()]);
}
