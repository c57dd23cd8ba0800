import type { Transport } from "./transport.js";
export interface EngineEvent {
    /** `container`, `network`, `volume`, `image` and others. */
    Type: string;
    /** Such as `start`, `die`, `oom` or `health_status: healthy`. */
    Action: string;
    /** A container's attributes are its labels, `name`, `image`, and `exitCode` on `die`. */
    Actor: {
        ID: string;
        Attributes: Record<string, string>;
    };
    timeNano: number;
}
export interface EventListener {
    onEvent(event: EngineEvent): void;
    /** The stream broke: nothing more will come. */
    onError(error: Error): void;
}
/** All of the engine's events, on one connection that is open while anyone listens. */
export declare class Events {
    private readonly api;
    private readonly translator?;
    /** Why a stream ended that we did not end, as it does when the engine restarts. */
    lost: Error | undefined;
    private readonly listeners;
    private translating;
    private current;
    /** `translator` is for an engine whose events are not Docker's. */
    constructor(api: Transport, translator?: {
        translate(event: EngineEvent): Promise<EngineEvent[]>;
    } | undefined);
    /** Resolves, to the function that ends the listening, once no later event can be missed. */
    listen(listener: EventListener): Promise<() => void>;
    /** What the engine still knows of a container's events between two past times, untranslated. There may be more. */
    past(container: string, sinceMs: number, untilMs: number): Promise<EngineEvent[]>;
    /** Resolves once the listeners have every event that has arrived. */
    caughtUp(): Promise<void>;
    close(): void;
    private open;
}
