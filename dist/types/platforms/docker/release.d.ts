import type { OwnedResources } from "../../ownership/record.js";
import type { Connections } from "../connections.js";
import type { Released, ReleaseOptions } from "../platform.js";
/** Removes the run's containers, networks, volumes and images, and looks again until none is left. */
export declare function clearEngine(run: OwnedResources, options: ReleaseOptions): Promise<Released>;
/** Unpacking an empty file over a folder has the engine delete the folder, which needs no image with `rm` in it. */
export declare function removeAsEngine({ place }: OwnedResources, names: string[], connections: Connections): Promise<void>;
