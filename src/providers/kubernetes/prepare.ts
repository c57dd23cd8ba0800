import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseAllDocuments } from "yaml";
import type { RunContext } from "../../context.js";
import type { UsedImage } from "../../result/schema.js";
import type { Plan, Sources } from "../provider.js";
import type { ClusterReader, KubeObject, Stage } from "./objects.js";

/** The user's files as the objects to create. */
export interface Prepared extends Pick<Plan, "changes" | "refusals" | "separation"> {
  /** They hold secrets. */
  stages: Stage[];
  /** The namespaces that the files name, where the live stack is likely to be. */
  ownNamespaces: string[];
  /** The Pod Security level that the run's namespace can enforce. */
  podSecurity: "baseline" | "privileged";
  /** Builds the images of `build` and brings them to the nodes. It comes before the first stage. */
  buildImages(): Promise<UsedImage[]>;
  sources(): Promise<Sources | undefined>;
}

export async function prepare(context: RunContext, cluster: ClusterReader): Promise<Prepared> {
  const files = [context.loaded.manifest.phases.launch?.kubernetes?.manifests ?? []]
    .flat()
    .map((path) => resolve(context.place.workdir, path))
    .flatMap((path) => (statSync(path).isDirectory() ? readdirSync(path).map((name) => join(path, name)) : path));
  const objects = files
    .flatMap((file) => parseAllDocuments(readFileSync(file, "utf8")).map((it) => it.toJS() as KubeObject | null))
    .filter((object) => object !== null);
  const ownNamespaces = [...new Set(objects.flatMap(({ metadata }) => metadata.namespace ?? []))];
  for (const { metadata } of objects) metadata.namespace = cluster.namespace;
  return {
    stages: [{ name: "the stack", objects: objects.map((object) => ({ object, clusterWide: false })), remove: [] }],
    changes: [],
    refusals: [],
    separation: {},
    ownNamespaces,
    podSecurity: "baseline",
    buildImages: async () => [],
    sources: async () => undefined,
  };
}
