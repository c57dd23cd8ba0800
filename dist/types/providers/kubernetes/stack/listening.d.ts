import type { Pod } from "../../../platforms/kubernetes/objects.js";
import type { PodInspector } from "./inside.js";
import type { Obstacle } from "./obstacles.js";
import type { NamespaceWatch } from "./watch.js";
export interface WantedPorts {
    /** The manifest addresses these, so each must answer. */
    all: (number | string)[];
    /** Those of its Services. Some may be unused, so one that answers is enough. */
    any: (number | string)[];
}
/** Kubernetes calls a pod without a probe ready as soon as it starts. This waits until it listens, or has stayed up. */
export declare class Listening {
    private readonly watch;
    private readonly inspector;
    private readonly warn;
    /** By pod, the ports on which it was seen to listen. */
    readonly open: Map<string, number[]>;
    /** By a pod's run, what it lacks. */
    private readonly looks;
    constructor(watch: NamespaceWatch, inspector: PodInspector, warn: (message: string) => void);
    /** For a ready pod. The first call starts to look, and the watch is woken when there is news. */
    obstacle(pod: Pod, wanted: WantedPorts): Obstacle | undefined;
    /** False when the pod has gone, restarted or turned unready meanwhile. */
    private follow;
}
