import type { EngineEvent } from "../events.js";
import type { Transport } from "../transport.js";
/** Turns Podman's events into those that Docker would have sent. */
export declare class PodmanEvents {
    private readonly api;
    /** By container, when it was last sent a signal. */
    private readonly signalled;
    private readonly stopping;
    constructor(api: Transport);
    /** For a stop that this process makes or passes on: Podman reports one after the container's end, or never. */
    expectStop(id: string): void;
    translate(event: EngineEvent & {
        HealthStatus?: string;
    }): Promise<EngineEvent[]>;
    /** The events that Docker sends ahead of a `die`. */
    private causesOf;
}
