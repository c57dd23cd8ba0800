import type { ContainerSummary } from "../docker/container-types.js";
import type { Finding } from "../result/schema.js";
import type { Look } from "./look.js";
export declare function containersRunning(expected: number, look: Look): Promise<Finding>;
export declare function containersRemaining(expected: number, look: Look): Promise<Finding>;
/** The run's containers, less those that testenv adds for its own needs. */
export declare function serviceContainers(look: Look): Promise<ContainerSummary[]>;
/** The containers with the run's slot label, in one of its projects, or recorded as made by it. */
export declare function runContainers(look: Look): Promise<ContainerSummary[]>;
export declare function runProjects({ context, caller }: Look): string[];
/** Whether the launch can have started a container. Host processes alone do not. */
export declare function launchesContainers({ context }: Look): boolean;
