import type { Cluster } from "../../../platforms/kubernetes/cluster.js";
import { type Inventory } from "./inventory.js";
import type { LogArchive } from "./log-archive.js";
/**
 * Copies each container's log to the archive from its start. To fetch it when the pod is deleted would be too late:
 * one that has finished, or has no grace period, is gone by the time that the watch tells of it.
 */
export declare class LogRecorder {
    private readonly namespace;
    private readonly inventory;
    private readonly archive;
    /** The runs that are being copied, or have been. */
    private readonly taken;
    /** By their pod's uid, the runs whose logs the cluster has now. */
    private readonly standing;
    private api;
    constructor(namespace: string, inventory: Inventory, archive: LogArchive);
    /** Rejects when the watch is lost, and may then be called again. */
    record(cluster: Cluster): Promise<never>;
    private take;
    private copy;
    /** True when there is no more to get. A log that a proxy has cut off may look like one that has ended. */
    private copyOnce;
}
