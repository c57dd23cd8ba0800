import type { CheckContext } from "../../../checks/context.js";
import type { Finding } from "../../../result/schema.js";
import type { ContainerSummary } from "../engine/container-types.js";
import type { LiveWatch } from "../live/watch.js";
export interface DockerCheckContext extends CheckContext {
    /** Throws why the watch on the live stack could not start. */
    watch(): LiveWatch;
}
export declare function containersRunning(expected: number, check: DockerCheckContext): Promise<Finding>;
export declare function containersRemaining(expected: number, check: DockerCheckContext): Promise<Finding>;
/** The run's containers, less those that testenv adds for its own needs. */
export declare function serviceContainers(check: DockerCheckContext): Promise<ContainerSummary[]>;
/** The containers with the run's slot label, or in one of its projects. */
export declare function runContainers(check: DockerCheckContext): Promise<ContainerSummary[]>;
export declare function runProjects({ context, caller }: DockerCheckContext): string[];
