import { type Api } from "../../../platforms/kubernetes/api.js";
import type { Pod } from "../../../platforms/kubernetes/objects.js";
import type { LogOptions } from "../../provider.js";
import type { NamespaceWatch } from "./watch.js";
export declare class PodLogs {
    private readonly api;
    private readonly namespace;
    private readonly scratch;
    constructor(api: Api, namespace: string, scratch: string);
    /** Each run after the other, under a heading if there are several. With `until`, those that crashed. */
    read(service: string, pods: Pod[], options: LogOptions): AsyncGenerator<Uint8Array>;
    /** What the pods write from now on too, and those that take their place. */
    follow(watch: NamespaceWatch, isWanted: (pod: Pod) => boolean, options: LogOptions): AsyncGenerator<Uint8Array>;
    /** For a pod that is about to be deleted. */
    keep(service: string, pod: Pod): Promise<void>;
    private inTurn;
    private of;
    private keptPath;
}
/** The kubelet has answered 200 by the time it finds a log gone, so it says that in the log's place, with no line end. */
export declare function isNoticeOfLostLog(chunk: Buffer): boolean;
