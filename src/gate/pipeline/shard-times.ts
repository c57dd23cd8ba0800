import { commitTimeMs } from "../../host/git-history.js";
import type { LoadedManifest } from "../../manifest/loaded.js";
import type { AttemptOptions } from "../../run/options.js";
import { chooseParams, chooseProfile } from "../../run/paths.js";
import { readProvenance } from "../../run/provenance.js";
import { selectActions } from "../../run/selection.js";
import { timesOf } from "../decision/deal.js";
import { lineageOf } from "../decision/lineage.js";
import type { Corpus } from "./corpus.js";

/**
 * The options, with the times by which a shard is dealt. Jobs start at different moments and the corpus grows
 * meanwhile, so all take it as it stood when the commit was made. Should they differ even so, `dealt` lets the merge see it.
 */
export async function withShardTimes<Options extends AttemptOptions & { corpus?: Corpus }>(
  loaded: LoadedManifest,
  options: Options,
): Promise<Options> {
  const { shard, corpus } = options;
  if (!shard || shard.total === 1 || !corpus?.asOf) return options;
  const { manifest, src } = loaded;
  const dealt = selectActions(loaded, { ...options, shard: undefined }).map(({ name }) => name);
  const [profile, params] = [chooseProfile(manifest, options.profile), chooseParams(manifest, options.params)];
  const [provenance, committedMs] = await Promise.all([readProvenance(loaded), commitTimeMs({ cwd: src }, "HEAD")]);
  const lineage = lineageOf({ repo: manifest.repo, manifest: provenance.manifest, profile, params });
  // The gate reads the corpus again, and warns then of what is wrong with it.
  const earlier = await corpus.asOf(lineage, committedMs || 0).catch(() => undefined);
  return earlier ? { ...options, times: timesOf(earlier), shard: { ...shard, dealt } } : options;
}
