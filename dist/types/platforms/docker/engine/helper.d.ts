import type { Labels, MountRequest } from "./container-types.js";
import type { Engine } from "./engine.js";
/**
 * Lends `use` a container that is never started, through whose archive calls the engine reads and writes the mounts
 * with its own rights. Its image is made from nothing, so there is no pull. Both are removed afterwards.
 */
export declare function withHelper<T>(engine: Engine, runLabels: Labels, mounts: MountRequest[], use: (id: string) => Promise<T>): Promise<T>;
