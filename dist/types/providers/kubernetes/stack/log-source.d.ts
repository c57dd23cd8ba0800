import type { Readable } from "node:stream";
import { type Api, type CallOptions } from "../../../platforms/kubernetes/api.js";
import type { Pod } from "../../../platforms/kubernetes/objects.js";
/** One run of one container. The kubelet keeps the logs of the last two, for as long as their pod is there. */
export interface Run {
    /** Unique in the cluster, and fit to be a file's name. */
    id: string;
    pod: Pick<Pod["metadata"], "name" | "uid" | "creationTimestamp">;
    container: string;
    isPrevious: boolean;
    isRunning: boolean;
    hasFailed: boolean;
    isInit: boolean;
}
export declare function runsOf(pods: Pod[]): Run[];
/** Undefined when the pod or that run has just been removed. */
export declare function openLog(api: Api, namespace: string, { pod, container, isPrevious }: Run, { query, signal }: CallOptions): Promise<Readable | undefined>;
/** The kubelet has answered 200 by the time it finds a log gone, so it says that in the log's place, with no line end. */
export declare function isNoticeOfLostLog(chunk: Buffer): boolean;
