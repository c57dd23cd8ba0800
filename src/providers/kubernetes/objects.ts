import { isMap } from "../../manifest/field.js";
import { selectMaps, selectTexts } from "../../manifest/walk.js";

/** An object as the files give it. Nothing has validated it yet, so any part may be missing or of another type. */
export interface KubeObject {
  apiVersion: string;
  kind: string;
  metadata: Metadata;
  [field: string]: unknown;
}

export interface Metadata {
  name: string;
  namespace?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  [field: string]: unknown;
}

/** Objects that are created together. The next stage begins when all that this one waits for has happened. */
export interface Stage {
  /** In messages: "the CRDs", "the pre-install hook Job/migrate", "the stack". */
  name: string;
  /** In the order in which Helm installs kinds: what a pod needs comes before the pod. */
  objects: Staged[];
  /** To delete once the waits are over: hooks that ask for it, or whose name a later stage takes. */
  remove: KubeObject[];
}

export interface Staged {
  /** It has the run's namespace, unless it is cluster-wide. */
  object: KubeObject;
  /**
   * Only `share` lets one through. It is created with the user's rights, never over one that exists, and is to be
   * owned by the run's namespace.
   */
  clusterWide: boolean;
  /** A CRD is `established`; a hook's Job or Pod is `completed` when it has succeeded. */
  waitFor?: "established" | "completed";
}

/** What the rules must know of the cluster. It is only read. */
export interface ClusterReader {
  /** The run's namespace. It need not exist yet. */
  namespace: string;
  /** A GET with the user's rights, such as of `/api/v1/services`. Undefined when that is forbidden or not found. */
  read<Reply>(path: string): Promise<Reply | undefined>;
  /** Discovery: each kind in each version that is served, without subresources. */
  kinds(): Promise<{ apiVersion: string; kind: string; plural: string; namespaced: boolean }[]>;
}

/** Why the cluster would refuse an object. */
export interface Fault {
  object: KubeObject;
  why: string;
}

export type Fields = Record<string, unknown>;

/** Such as `Deployment/api`: its name in messages and in `share`. */
export function nameOf({ kind, metadata }: KubeObject): string {
  return `${kind}/${metadata.name}`;
}

/** Such as `Deployment.apps`, or `Service` for the core group. It leaves out the version. */
export function typeOf({ apiVersion, kind }: Pick<KubeObject, "apiVersion" | "kind">): string {
  return apiVersion.includes("/") ? `${kind}.${apiVersion.split("/")[0]}` : kind;
}

/** The maps at a dotted pattern, in which `*` is every item or entry. */
export function mapsAt(root: unknown, pattern: string): Fields[] {
  return selectMaps(root, pattern).map(({ value }) => value);
}

export function textsAt(root: unknown, pattern: string): string[] {
  return selectTexts(root, pattern).map(({ value }) => value);
}

/** The map under a key, which is made if it is not there. */
export function mapIn(parent: Fields, key: string): Fields {
  if (!isMap(parent[key])) parent[key] = {};
  return parent[key] as Fields;
}

/** Every map in a value, itself first. What stands under a key that `skips` matches is passed over. */
export function* mapsWithin(value: unknown, skips?: RegExp): Generator<Fields> {
  if (typeof value !== "object" || value === null) return;
  if (isMap(value)) yield value;
  for (const [key, item] of Object.entries(value)) if (!skips?.test(key)) yield* mapsWithin(item, skips);
}

/** Those of a Pod, of any workload, and of a custom resource that embeds one. */
export function podSpecsOf(object: KubeObject): Fields[] {
  return [...mapsWithin(object.spec)].filter(({ containers }) => Array.isArray(containers));
}

export function containersOf(pod: Fields): Fields[] {
  return [...mapsAt(pod, "initContainers.*"), ...mapsAt(pod, "containers.*")];
}
