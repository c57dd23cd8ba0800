import type { Cluster } from "./cluster.js";
/** What the nodes offer to pods, all together. */
export declare function capacity({ api }: Cluster): Promise<{
    bytes: number;
    cpus: number;
}>;
/** How a pod reaches a listener on this machine. The listener must be bound to more than loopback. */
export declare function hostAddress({ api, isLocal }: Cluster, env: NodeJS.ProcessEnv): Promise<string>;
export declare function quantity(text: string): number;
