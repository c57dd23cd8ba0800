import type { Bind } from "./mounts.js";
/** The host paths that another mount covers in every container that would see them, as `/app/node_modules` does. */
export declare function hiddenPaths(binds: Bind[]): string[];
