import type { Container } from "../engine/container-types.js";
import type { Project } from "./restarts.js";
/** A running container, and where it keeps data. */
export interface Writer {
    container: Container;
    mounts: string[];
    inLayer: boolean;
}
/**
 * Calls `copy`, perhaps several times, until no writer has changed its data during it. The engine calls a container
 * that was paused unhealthy until its next check, so one that has a check is paused only if it keeps writing.
 */
export declare function copyConsistently(project: Project, writers: Writer[], copy: () => Promise<void>): Promise<void>;
