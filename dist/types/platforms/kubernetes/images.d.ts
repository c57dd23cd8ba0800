import type { PlatformContext, RunContext } from "../../context.js";
import type { Connections } from "../connections.js";
import type { Cluster } from "./cluster.js";
import { type Namespace } from "./namespace.js";
import type { ApiObject } from "./objects.js";
/** Where a node keeps its images, as two sh scripts that get a tag of the engine's as `$1`. */
export interface ImageStore {
    load: string;
    remove: string;
}
export interface Node extends ApiObject {
    status: {
        nodeInfo: {
            containerRuntimeVersion: string;
        };
    };
}
/** No registry has this name, so nothing can be pulled in the image's place. */
export declare function runTag(slot: string, image: string, index: number): string;
/** The stores that the engine's images must be copied to. `unreached` names what they cannot reach, and why. */
export declare function findImageStores({ api, isLocal, pin }: Cluster, connections: Connections, env: NodeJS.ProcessEnv): Promise<{
    stores: ImageStore[];
    unreached?: string;
}>;
/** None, for a node that runs its pods on the engine itself. Undefined when there is no way to it. */
export declare function storesOf({ metadata: { name, labels }, status }: Node, { engineName, isContainer, ctr }: {
    engineName: string;
    isContainer?: boolean;
    ctr?: string;
}): ImageStore[] | undefined;
/** On the namespace, where `sweep` finds it too. */
export declare function recordImages(context: PlatformContext, tags: string[]): Promise<void>;
export declare function loadImage(context: RunContext, stores: ImageStore[], tag: string): Promise<void>;
/** From the nodes and the engine. Resolves to what remains, in words. */
export declare function removeImages(cluster: Cluster, { metadata }: Namespace, connections: Connections): Promise<string[]>;
