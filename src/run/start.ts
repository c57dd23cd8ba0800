import { messageOf, UsageError } from "../errors.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { Ledger } from "../ownership/record.js";
import { releaseAfresh } from "../ownership/release.js";
import { isAbandoned } from "../ownership/sweep.js";
import { acquire } from "./acquire.js";
import { claim } from "./claim.js";
import { prepareFolder } from "./folder.js";
import type { AttemptOptions } from "./options.js";
import { choosePaths } from "./paths.js";
import { type Provenance, readProvenance } from "./provenance.js";
import { Session } from "./session.js";
import { releaseQuietly } from "./teardown.js";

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
  const place = choosePaths(loaded, options, { runsSetup: withStack });
  const earlier = Ledger.open(place.scratch)?.record;
  if (earlier !== undefined && isAbandoned(earlier)) await releaseAfresh(earlier, options.env);
  const provenance = readProvenance(loaded);
  const session = await Session.open(loaded, place, options);
  try {
    session.announce();
    const unclaimed = withStack ? await claim(session) : undefined;
    try {
      prepareFolder(place.folder);
    } catch (error) {
      throw new UsageError(`cannot write the run's files: ${messageOf(error)}`);
    }
    // Git must have looked before a step changes the tree.
    return { session, provenance: await provenance, ready: !withStack || (await acquire(session, unclaimed)) };
  } catch (error) {
    await releaseQuietly(session);
    await session.close();
    throw error;
  }
}
