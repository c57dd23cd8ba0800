import type { Engine } from "../../../docker/engine.js";
import type { GateConfig, Passage } from "../../../sidecar/protocol.js";
/** The gate's stdin and stdout. Any number of runs may hold one: each hears all that happens while it does. */
export declare class Channel {
    private readonly socket;
    /** The end of what the gate wrote to stderr. */
    errors: string;
    private ended;
    private readonly waiting;
    private constructor();
    static open(engine: Engine, container: string, onPassage: (passage: Passage) => void): Promise<Channel>;
    /** False when the gate has ended, or said nothing in time. */
    configure(config: GateConfig, signal: AbortSignal): Promise<boolean>;
    /** Resolves once every passage so far has been heard. */
    sync(): Promise<void>;
    get isOpen(): boolean;
    close(): void;
    private ask;
    private read;
}
