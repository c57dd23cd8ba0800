import type { Engine } from "../platforms/docker/engine/engine.js";
import type { Roster, SidecarConfig, TrafficEvent } from "./sidecar/protocol.js";
/** The sidecar's stdin and stdout. Any number of runs may hold one: each hears all that happens while it does. */
export declare class Channel {
    private readonly socket;
    /** The end of what the sidecar wrote to stderr. */
    errors: string;
    onWho: (id: number) => void;
    private ended;
    private readonly waiting;
    private constructor();
    static open(engine: Engine, container: string, onTraffic: (traffic: TrafficEvent) => void): Promise<Channel>;
    /** False when the sidecar has ended, or said nothing in time. */
    configure(config: SidecarConfig, signal: AbortSignal): Promise<boolean>;
    /** Resolves once all traffic so far has been heard. */
    sync(): Promise<void>;
    tell(roster: Roster): void;
    get isOpen(): boolean;
    close(): void;
    private ask;
    private read;
}
