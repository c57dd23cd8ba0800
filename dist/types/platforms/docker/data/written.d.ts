import type { Container } from "../engine/container-types.js";
import { type Engine } from "../engine/engine.js";
export interface Written {
    path: string;
    isFolder: boolean;
    bytes: number;
    changedAtMs: number;
}
/** Installed packages are no data, and are most of what there is to copy or walk. */
export declare const PACKAGE_FOLDERS: string[];
export declare const STAT = "%z|%s|%F|%n";
/** What has been written since then, on the engine's clock, in these file systems. Undefined without find and stat. */
export declare function writtenSince(engine: Engine, container: Container, roots: string[], { sinceMs, nowMs }: {
    sinceMs: number;
    nowMs: number;
}): Promise<Written[] | undefined>;
/** Reads what `stat` prints in the format `STAT`. */
export declare function parseStats(text: string): Written[];
/** Without its capabilities root cannot read what others wrote, and nobody can have become another user. */
export declare function userOf({ HostConfig }: Container): string | undefined;
/**
 * Less logs, locks and compiled files. A folder that has changed may have lost a file. In `volumes`, a `.log` outside a
 * folder of logs is data, such as a journal of events.
 */
export declare function dataAmong(written: Written[], volumes?: string[]): Written[];
/** The innermost mount that holds the path. None does for a path of the container's own layer. */
export declare function mountOf(container: Container, path: string): string | undefined;
export declare function memoryMounts({ Mounts, HostConfig }: Container): string[];
