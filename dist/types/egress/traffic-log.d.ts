import type { Journal } from "../result/journal.js";
import type { TrafficEvent } from "./sidecar/protocol.js";
/**
 * Turns the sidecar's reports into events. A destination gets one at once, and a denied one another in each action
 * that meets it, so that a failure shows it; other repeats are counted until `flush`.
 */
export declare class TrafficLog {
    private readonly journal;
    private readonly entries;
    private action;
    private eventsRead;
    constructor(journal: Journal);
    record(reported: TrafficEvent): void;
    flush(): void;
    /** Also one that has just ended: the sidecar's report and the action's answer travel apart. */
    private latestAction;
    private emit;
}
