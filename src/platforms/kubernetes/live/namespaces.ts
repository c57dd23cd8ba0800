import type { PlatformContext } from "../../../context.js";
import { slug } from "../../../manifest/slug.js";
import type { Cluster } from "../cluster.js";

/** The namespaces in which the live stack is looked for. Those of the files are known once the launch is planned. */
export function liveNamespaces({ loaded, ledger }: PlatformContext, { context }: Cluster): string[] {
  const { live, repo } = loaded.manifest;
  if (live?.namespace !== undefined) return [live.namespace];
  const guessed = [...ledger.record.ownProjects, slug(repo), context.namespace ?? "default"];
  // A chart may put a role binding into kube-system, which does not make that its stack.
  return [...new Set(guessed)].filter((name) => !name.startsWith("kube-"));
}
