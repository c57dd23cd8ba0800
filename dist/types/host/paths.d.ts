import { type Dirent } from "node:fs";
import { type HostPath } from "../isolation/paths.js";
/** Looks at each path. `dockerHost` is the engine's address, whose socket may be anywhere. */
export declare function describePaths(paths: string[], dockerHost: string): Map<string, HostPath>;
/** With symbolic links resolved, as far as the path exists and can be read. */
export declare function realPath(path: string): string;
export declare function findOnPath(program: string, { PATH }: NodeJS.ProcessEnv): string | undefined;
/** A path as a manifest gives it. */
export declare function manifestPath(written: string, workdir: string): string;
export declare function kindOf(path: string): HostPath["kind"];
/** Missing, or a folder with nothing in it. */
export declare function isVacant(path: string): boolean;
/** Nothing, for a folder that is closed to this user. */
export declare function entriesOf(folder: string): Dirent[];
