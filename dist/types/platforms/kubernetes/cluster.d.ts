import { Api } from "./api.js";
import { type ContextName, type KubeContext } from "./kubeconfig.js";
/** The cluster of a run, as its record keeps it. No later command follows the current context. */
export type Pin = Record<keyof ContextName | "server", string> & {
    place: "local" | "remote";
};
export interface Kind {
    apiVersion: string;
    kind: string;
    plural: string;
    namespaced: boolean;
    verbs: string[];
}
export declare class Cluster {
    readonly pin: Pin;
    /** With the user's rights. */
    readonly api: Api;
    readonly context: KubeContext;
    readonly isLocal: boolean;
    /** Set when a watch could not be taken up again. */
    lost: Error | undefined;
    private discovered;
    constructor(pin: Pin, 
    /** With the user's rights. */
    api: Api, context: KubeContext, isLocal: boolean);
    /** Each kind in each version that is served. `afresh` is for after a new CRD. */
    kinds({ afresh }?: {
        afresh?: boolean | undefined;
    }): Promise<Kind[]>;
    private discover;
}
/** One process's connections to clusters. There are several only when dead runs were on other ones. */
export declare class Clusters {
    private readonly env;
    /** The one that this process works on. */
    chosen: Promise<Cluster> | undefined;
    private readonly opened;
    private readonly proxies;
    private readonly closing;
    constructor(env: NodeJS.ProcessEnv, cutOff?: AbortSignal);
    /** The context that the manifest names, or else the current one if that is local. */
    choose(named?: string): Promise<Cluster>;
    /** The cluster on a run's record. A local one may have come back on another port. */
    reach(pin: Pin): Promise<Cluster>;
    close(): Promise<void>;
    private once;
    private open;
}
