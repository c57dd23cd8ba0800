import { isDeepStrictEqual } from "node:util";
import type { RunContext } from "../../context.js";
import { realPath } from "../../host/paths.js";
import { pathIn } from "../../platforms/kubernetes/names.js";
import { firstFew } from "../../result/excerpt.js";
import type { UsedImage } from "../../result/schema.js";
import { type Setting, wholeSecret } from "../../secrets/likely.js";
import type { Plan, Sources } from "../provider.js";
import { gatherFacts } from "./facts.js";
import { type ClusterReader, type KubeObject, mapsAt, type Stage, textsAt, typeOf } from "./objects.js";
import { render } from "./render/index.js";
import { rewrite } from "./rules/index.js";
import { dropRecorded } from "./rules/lifecycle.js";
import { exceedsBaseline } from "./rules/pods.js";
import type { Draft } from "./rules/rule.js";
import { separationOf } from "./separation.js";
import { settingsOf } from "./settings.js";
import { templateOf } from "./stack/inventory.js";
import { stagesOf } from "./stages.js";

/** The user's files as the objects to create. */
export interface Prepared extends Pick<Plan, "changes" | "refusals" | "separation" | "objects"> {
  /** They hold secrets. */
  stages: Stage[];
  /** What the stages lack or have in another form, as the files have it. It holds secrets too. */
  originals: KubeObject[];
  /** The namespaces that the files name, where the live stack is likely to be. */
  ownNamespaces: string[];
  nodePorts: Draft["nodePorts"];
  /** The Pod Security level that the run's namespace can enforce. */
  podSecurity: "baseline" | "privileged";
  /** Builds the images of `build` and brings them to the nodes. It comes before the first stage. */
  buildImages(): Promise<UsedImage[]>;
  sources(): Promise<Sources>;
}

export async function prepare(context: RunContext, cluster: ClusterReader): Promise<Prepared> {
  const options = context.loaded.manifest.phases.launch?.kubernetes ?? {};
  const rendering = render(context, options, cluster);
  const [rendered, known, builds, made] = await Promise.all([
    rendering,
    gatherFacts(
      context,
      cluster,
      rendering.then(({ objects }) => objects),
      options,
    ),
    options.build && import("./build.js").then(({ planBuilds }) => planBuilds(context, options.build ?? {})),
    madeSecrets(context, cluster),
  ]);
  const facts = { ...known, images: builds?.tags ?? new Map() };
  const draft = rewrite(rendered.objects, facts);
  if (rendered.skipped?.length) draft.change("files", undefined, `no manifest is in ${firstFew(rendered.skipped, 10)}`);
  learnSecrets(context, draft, made, facts.namespace);
  const stages = stagesOf(draft);
  return {
    stages,
    originals: originalsOf(draft),
    objects: stages.flatMap(({ objects }) => objects.map(({ object }) => withoutSecrets(object))),
    changes: draft.changes,
    refusals: [...draft.refusals, ...(builds?.refusals ?? [])],
    separation: separationOf(draft, facts),
    ownNamespaces: draft.ownNamespaces,
    nodePorts: draft.nodePorts,
    podSecurity: draft.pods.some(([, pod]) => exceedsBaseline(pod)) ? "privileged" : "baseline",
    buildImages: async () => builds?.run() ?? [],
    async sources() {
      const files = (await withLinked(rendered.inputs)).map((path) => ({ into: "the stack's objects", path }));
      return { mounted: [], builtIn: [...files, ...(builds?.inputs() ?? [])] };
    },
  };
}

function originalsOf({ written, leftOut }: Draft): KubeObject[] {
  return [...written].flatMap(([copy, object]) => {
    const original = structuredClone(object);
    dropRecorded(original);
    original.metadata.name ||= copy.metadata.name;
    const moved = { ...original, metadata: { ...original.metadata, namespace: copy.metadata.namespace } };
    // What makes pods is changed once more as it is created.
    return leftOut.includes(copy) || templateOf(copy) || !isDeepStrictEqual(moved, copy) ? original : [];
  });
}

/** The real paths, and those to which links in them lead: kubectl and Helm follow links. */
async function withLinked(inputs: string[]): Promise<string[]> {
  const { allSourceFiles } = await import("../../host/source-files.js");
  const all = new Set(inputs.map(realPath));
  for (const input of all)
    for (const { path, stats } of await allSourceFiles([input])) if (stats.isSymbolicLink()) all.add(realPath(path));
  return [...all];
}

/** Those that setup's steps have made in the run's namespace. */
async function madeSecrets({ loaded }: RunContext, cluster: ClusterReader): Promise<KubeObject[]> {
  if (!loaded.manifest.phases.setup?.steps) return [];
  const list = await cluster.read<{ items: KubeObject[] }>(pathIn(cluster.namespace, "secrets"));
  return list?.items.map((item) => ({ ...item, apiVersion: "v1", kind: "Secret" })) ?? [];
}

/** All that Secrets hold but the stack's own names, and what looks like a secret in other settings. */
function learnSecrets({ secrets }: RunContext, draft: Draft, made: KubeObject[], namespace: string): void {
  const names = new Set([namespace, ...draft.objects.map(({ metadata }) => metadata.name)]);
  const held = [...draft.ofType("Secret"), ...made].flatMap(settingsOf);
  secrets.add(held.flatMap(({ name, value }) => (names.has(value) ? [] : wholeSecret(name, value))));
  const containers = draft.containers.map(([, container]) => container);
  secrets.inSettings(
    [
      ...draft.ofType("ConfigMap").flatMap(settingsOf),
      ...mapsAt(containers, "*.env.*"),
      ...containers.map(({ command, args }) => ({ name: "args", value: textsAt([command, args], "*.*").join(" ") })),
    ].flatMap(({ name, value }): Setting[] => (typeof value === "string" ? [[String(name), value]] : [])),
  );
}

/** The redactor passes over a value that is short or binary. */
function withoutSecrets(object: KubeObject): KubeObject {
  if (typeOf(object) !== "Secret") return object;
  const shown = structuredClone(object);
  for (const data of [...mapsAt(shown, "data"), ...mapsAt(shown, "stringData")]) {
    for (const key of Object.keys(data)) data[key] = `[redacted:${key}]`;
  }
  return shown;
}
