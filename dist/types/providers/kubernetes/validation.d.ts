import type { RunContext } from "../../context.js";
import type { Cluster } from "../../platforms/kubernetes/cluster.js";
import { type KubeObject } from "./objects.js";
/** Fails if the cluster would refuse the objects as the files have them, by a dry run in the run's namespace. */
export declare function validate({ place, signal }: Pick<RunContext, "place" | "signal">, cluster: Pick<Cluster, "api" | "kinds">, objects: KubeObject[]): Promise<void>;
