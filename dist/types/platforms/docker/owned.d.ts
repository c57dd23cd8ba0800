import { type OwnedResources } from "../../ownership/record.js";
import type { ContainerSummary, Labels } from "./engine/container-types.js";
import type { Engine } from "./engine/engine.js";
import type { CallOptions } from "./engine/transport.js";
export interface Owned {
    kind: "container" | "network" | "volume" | "image" | "marker";
    name: string;
    /** Those that a container mounts. */
    volumes?: string[];
    remove(): Promise<void>;
}
export declare function carriesRunsLabel({ place: { slot }, projects }: OwnedResources, labels: Labels | null): boolean;
/**
 * False for a container that has the run's labels only from its image: one that the run built, or that someone
 * committed from a container of the run's.
 */
export declare function hasOwnLabels(engine: Engine, { place: { slot }, projects }: OwnedResources, { Labels, ImageID }: Pick<ContainerSummary, "Labels" | "ImageID">, call?: CallOptions): Promise<boolean>;
export declare function withoutInherited(engine: Engine, run: OwnedResources, containers: ContainerSummary[], call?: CallOptions): Promise<ContainerSummary[]>;
export declare function recordedVolumes(run: OwnedResources): string[];
/** What is on the engine and is the run's: by its label, by its projects, or by its record. */
export declare function ownedThings(engine: Engine, run: OwnedResources, signal?: AbortSignal): Promise<Owned[]>;
/**
 * Tags, and the ids of untagged images. A label is not enough for a tag: an image can have other owners' tags too,
 * and one that is made from ours inherits our labels. Nor does every Compose label what it builds.
 */
export declare function ownedImages(engine: Engine, { place: { slot }, projects }: OwnedResources, call?: CallOptions): Promise<string[]>;
