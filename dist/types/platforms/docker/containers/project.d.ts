import type { Container } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";
/** The containers of a Compose project's services, or of one of them, by service and then by replica. */
export declare function serviceContainers(engine: Engine, project: string, service?: string): Promise<Container[]>;
/** The container whose namespace a mode such as `NetworkMode` joins. */
export declare function joinedBy(mode: string): string | undefined;
/** Whether one is on the other's network, or both are on a third's. */
export declare function haveOneNetwork(one: Container, other: Container): boolean;
export declare function isService(labels: Record<string, string>): boolean;
export declare function serviceOf({ Config }: Container): string;
export declare function replicaOf({ Config }: Container): number;
export declare function isRunning({ State }: Container): boolean;
/** It ran, and no restart policy will run it again. */
export declare function hasEnded({ State }: Container): boolean;
export declare function byService(containers: Container[]): Map<string, Container[]>;
