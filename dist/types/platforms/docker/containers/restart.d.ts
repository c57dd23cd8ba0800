import type { Container } from "../engine/container-types.js";
import type { Readiness } from "./readiness.js";
export interface Restarting {
    readiness: Readiness;
    /** All of the project that are meant to run. */
    containers: Container[];
    /** For the wait on what others depend on. */
    timeoutMs: number;
    /** Starts a container that the engine's own call would leave incomplete. False for any other. */
    start?(container: Container): Promise<boolean>;
}
/** Starts these services over, with those that cannot go on without that, and resolves to them all. */
export declare function restartInOrder(restarting: Restarting, services: string[]): Promise<string[]>;
