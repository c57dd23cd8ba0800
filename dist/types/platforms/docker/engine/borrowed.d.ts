import type { Labels, MountRequest } from "./container-types.js";
import type { Engine } from "./engine.js";
/** What a container of a borrowed image must mount. */
export declare const ENGINE_PROGRAMS: MountRequest;
/** Makes an image of nothing but links to the programs of the engine's machine, so there is none to pull. */
export declare function importBorrowed(engine: Engine, name: string, labels: Labels): Promise<void>;
