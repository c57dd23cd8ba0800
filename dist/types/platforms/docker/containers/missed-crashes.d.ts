import type { Container } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";
export interface MissedCrash {
    /** Absent when the engine has forgotten it. Docker keeps only its last 256 events. */
    exitCode?: number;
    /** In seconds since the epoch. */
    at: number;
}
/** The crashes after `sinceMs` from which a restart policy has brought the container back, while nobody listened. */
export declare function missedCrashes(engine: Engine, container: Container, sinceMs: number): Promise<MissedCrash[]>;
/** Whether it has ended since then, and a restart policy is at work. A start by hand sets the count back. */
export declare function mayHideCrash({ RestartCount, State }: Container, sinceMs: number): boolean;
