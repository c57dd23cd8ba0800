import type { Api } from "../../../platforms/kubernetes/api.js";
import type { Pod } from "../../../platforms/kubernetes/objects.js";
import type { LogOptions } from "../../provider.js";
import type { LogArchive } from "./log-archive.js";
import type { NamespaceWatch } from "./watch.js";
export declare class PodLogs {
    private readonly api;
    private readonly namespace;
    private readonly archive;
    constructor(api: Api, namespace: string, archive: LogArchive);
    /** Each run after the other, under a heading if there are several. With `until`, those that crashed. */
    read(service: string, pods: Pod[], options: LogOptions): AsyncGenerator<Uint8Array>;
    /** What the pods write from now on too, and those that take their place. */
    follow(watch: NamespaceWatch, isWanted: (pod: Pod) => boolean, options: LogOptions): AsyncGenerator<Uint8Array>;
    private inTurn;
    private of;
}
