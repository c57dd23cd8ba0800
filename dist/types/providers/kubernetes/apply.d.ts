import type { RunContext } from "../../context.js";
import type { Cluster } from "../../platforms/kubernetes/cluster.js";
import { type KubeObject, type Stage, type Staged } from "./objects.js";
export declare const AT_ONCE = 25;
/** Creates a run's objects. The API server holds those of the namespace to the rights of the run's identity. */
export declare class Applier {
    private readonly context;
    private readonly cluster;
    private readonly namespace;
    private readonly confined;
    constructor(context: RunContext, cluster: Cluster);
    grant(stages: Stage[]): Promise<void>;
    /** What makes pods comes last, since a pod is told only of the Services that were there before it. */
    create(objects: Staged[]): Promise<void>;
    remove(object: KubeObject): Promise<void>;
    private createOne;
    private createConfined;
    /** One that is there stays as it is. If runs made it, it lasts until the last of them has gone. */
    private createOwned;
    private established;
    private collectionOf;
    /** The object as the stack has to have it in order to watch it. */
    private tuned;
}
