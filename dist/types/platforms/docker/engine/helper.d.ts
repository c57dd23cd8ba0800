import type { Labels, MountRequest } from "./container-types.js";
import { type Engine } from "./engine.js";
/**
 * Lends `use` a container that is never started, through whose archive calls the engine reads and writes the mounts
 * with its own rights. `image` is any that the engine has. Without it, one is made from nothing and removed afterwards,
 * which takes the containerd store ten times as long.
 */
export declare function withHelper<T>(engine: Engine, runLabels: Labels, mounts: MountRequest[], use: (id: string) => Promise<T>, image?: string): Promise<T>;
/** It gets none of the image's volumes, and none of its labels, which may name the live stack's project. */
export declare function createHelper(engine: Engine, runLabels: Labels, mounts: MountRequest[], image: string, { name, argv, hasInput }?: {
    name?: string;
    argv?: string[];
    hasInput?: boolean;
}): Promise<string>;
