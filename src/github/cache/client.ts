import { restoreCache, saveCache } from "@actions/cache";

/** Relative, since the service files an entry under its paths too, and runners' folders differ. */
const PATHS = ["entry"];

/**
 * One call of GitHub's cache client, as a process of its own: the client cannot be stopped, and reports a failure only
 * as an annotation. The last line of output is the key that was found or saved.
 */
export async function main([verb, key = "", ...more]: string[]): Promise<void> {
  const done =
    verb === "save"
      ? (await saveCache(PATHS, key)) !== -1 && key
      : await restoreCache(PATHS, key, more, { lookupOnly: verb === "look" });
  console.log(`\nkey=${done || ""}`);
}
