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
    kinds(): Promise<{
        apiVersion: string;
        kind: string;
        plural: string;
        namespaced: boolean;
    }[]>;
}
/** Why the cluster would refuse an object. */
export interface Fault {
    object: KubeObject;
    why: string;
}
export type Fields = Record<string, unknown>;
/** Such as `Deployment/api`: its name in messages and in `share`. */
export declare function nameOf({ kind, metadata }: KubeObject): string;
/** Such as `Deployment.apps`, or `Service` for the core group. It leaves out the version. */
export declare function typeOf({ apiVersion, kind }: Pick<KubeObject, "apiVersion" | "kind">): string;
/** The maps at a dotted pattern, in which `*` is every item or entry. */
export declare function mapsAt(root: unknown, pattern: string): Fields[];
export declare function textsAt(root: unknown, pattern: string): string[];
/** The map under a key, which is made if it is not there. */
export declare function mapIn(parent: Fields, key: string): Fields;
/** Every map in a value, itself first. What stands under a key that `skips` matches is passed over. */
export declare function mapsWithin(value: unknown, skips?: RegExp): Generator<Fields>;
/** Those of a Pod, of any workload, and of a custom resource that embeds one. */
export declare function podSpecsOf(object: KubeObject): Fields[];
export declare function containersOf(pod: Fields): Fields[];
