import { BaseDraft } from "../../../isolation/draft.js";
import type { Hardening } from "../../../manifest/schema/launch.js";
import { type Fields, type KubeObject } from "../objects.js";
export type Rule = (draft: Draft, facts: Facts) => void;
/** All that the rules know of the run and the cluster. A list that the user may not read is undefined. */
export interface Facts {
    slot: string;
    /** The run's. */
    namespace: string;
    /** `live.namespace`. */
    liveNamespace?: string;
    share: readonly string[];
    kinds: {
        apiVersion: string;
        kind: string;
        namespaced: boolean;
    }[];
    /** Those of other namespaces, with the IP addresses that lead to each. */
    services: {
        namespace: string;
        name: string;
        addresses: string[];
    }[];
    storageClasses?: KubeObject[];
    /** The cluster's own of each CRD that the files hold, where it has one. */
    definitions: KubeObject[];
    /** The run's tag for each key of `build`. */
    images: ReadonlyMap<string, string>;
    hardening?: Hardening;
    /** The profile's `mem`. */
    memory?: string;
    /** The manifest has `launch.egress`. */
    restrictsEgress: boolean;
}
export declare const DEFINITION = "CustomResourceDefinition.apiextensions.k8s.io";
/** The objects on their way through the rules, with what those did to them. */
export declare class Draft extends BaseDraft {
    /** The namespaces in which the files run something: the live stack's. */
    readonly ownNamespaces: string[];
    /** Those and `live.namespace`: they stand for the run's wherever the files name them. */
    readonly homes: Set<string>;
    /** What is to be created outside the run's namespace. */
    readonly clusterWide: Set<KubeObject>;
    /** What the files held and the run does without. */
    readonly leftOut: KubeObject[];
    /** The ports of the node that the files fix, with the Service's port that each leads to. */
    readonly nodePorts: {
        service: string;
        port: number;
        nodePort: number;
    }[];
    /** For each object, left out or not, how the files have it. */
    readonly written: ReadonlyMap<KubeObject, KubeObject>;
    private readonly kept;
    constructor(objects: KubeObject[], { share, namespace, liveNamespace }: Facts);
    get objects(): KubeObject[];
    /** By `typeOf`. */
    ofType(...types: string[]): KubeObject[];
    /** Each pod's spec, with the name of the object that holds it. */
    get pods(): [name: string, pod: Fields][];
    get containers(): [name: string, container: Fields][];
    leaveOut(rule: string, object: KubeObject, why: string): void;
    /** Refuses what no entry of `share` could make work. */
    reject(rule: string, service: string | undefined, message: string, help: string, at?: string[]): void;
    protected subject(service: string): string;
}
/** A dashboard in `monitoring`, or a binding in `kube-system`, does not make that namespace the stack's. */
export declare function ownNamespacesOf(objects: KubeObject[]): string[];
