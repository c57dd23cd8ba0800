import type { RunInfo } from "../../../context.js";
import { type Network } from "../containers/network.js";
import type { DataPlace } from "../data/places.js";
/** The stack as it stood once ready, and what resets have learnt since. Any process of the run may read it. */
export interface ResetState {
    /** When it was last as it should be, on the engine's clock. */
    cleanAtMs: number;
    /** By place, when it was last the same as its archive while nothing ran on it. */
    syncedAtMs: Record<string, number>;
    /** A reset has begun and not ended, so nothing is known of any service. */
    isUnfinished?: boolean;
    places: DataPlace[];
    /** Those that ran, by name. */
    containers: Record<string, SavedContainer>;
}
export interface SavedContainer {
    startedAt: string;
    /** Absent, as the next two, when its network cannot be seen. */
    program?: string;
    listening?: number[];
    received?: string;
    /** The containers that it has been seen to dial. One that dials none is a store: it keeps whatever it is sent. */
    uses: string[];
    /** A layer that holds data is put back at each restart. Any other is when its size has changed. */
    layer: {
        holdsData: boolean;
        bytes?: number;
    };
    /** It writes to a volume that is not the run's, which no reset may touch. */
    isShared: boolean;
    /** For one whose data is not all on disk: who may have filled its memory or tmpfs, and has to again. */
    filledBy?: {
        oneShots: string[];
        clients: string[];
        steps: boolean;
    };
}
export declare function savedFolder({ place }: RunInfo): string;
export declare function readState(context: RunInfo): ResetState;
export declare function writeState(context: RunInfo, saved: ResetState): void;
/** Adds what these networks, by container name, show of who dials whom. */
export declare function learnUses({ containers }: ResetState, networks: Map<string, Network | undefined>): void;
