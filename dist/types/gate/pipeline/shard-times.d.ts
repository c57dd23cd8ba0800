import type { LoadedManifest } from "../../manifest/loaded.js";
import type { AttemptOptions } from "../../run/options.js";
import type { Corpus } from "./corpus.js";
/**
 * The options, with the times by which a shard is dealt. Jobs start at different moments and the corpus grows
 * meanwhile, so all take it as it stood when the commit was made. Should they differ even so, `dealt` lets the merge see it.
 */
export declare function withShardTimes<Options extends AttemptOptions & {
    corpus?: Corpus;
}>(loaded: LoadedManifest, options: Options): Promise<Options>;
