import type { ContainerSummary } from "../docker/container-types.js";
import type { Engine } from "../docker/engine.js";
import type { ContainerShot, Snapshot, VolumeShot } from "../isolation/snapshot.js";
/** The containers of these Compose projects, or of all, with every network and volume. Nothing is inspected. */
export declare function takeSnapshot(engine: Engine, signal: AbortSignal, projects?: string[]): Promise<Snapshot>;
export declare function listVolumes(engine: Engine, signal: AbortSignal): Promise<VolumeShot[]>;
export declare function containerShot(container: ContainerSummary): ContainerShot;
/** Fills in the `detail` of these containers, less any that are gone. */
export declare function addDetail(engine: Engine, containers: ContainerShot[], signal: AbortSignal): Promise<void>;
/** The image that each tag names now. A tag that names none is left out. */
export declare function resolveTags(engine: Engine, tags: string[], signal: AbortSignal): Promise<Snapshot["tags"]>;
