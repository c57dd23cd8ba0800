import type { ContainerSummary } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";
import { type Inventory } from "../inventory.js";
import type { ContainerSnapshot, Snapshot } from "./snapshot.js";
/** The containers of these Compose projects, or of all, with every network and volume. Nothing is inspected. */
export declare function takeSnapshot(engine: Engine, signal: AbortSignal, projects?: string[]): Promise<Snapshot>;
export declare function snapshotOf({ containers, networks, volumes }: Inventory, dated?: boolean): Snapshot;
export declare function containerSnapshot(container: ContainerSummary): ContainerSnapshot;
/** Fills in the `detail` of these containers, less any that are gone. */
export declare function addDetail(engine: Engine, containers: ContainerSnapshot[], signal: AbortSignal): Promise<void>;
/** Tells commands apart without keeping them: they may hold a password. */
export declare function commandDigest(command: string): string;
/** The image that each tag names now. A tag that names none is left out. */
export declare function resolveTags(engine: Engine, tags: string[], signal: AbortSignal): Promise<Snapshot["tags"]>;
