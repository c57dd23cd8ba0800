import type { Disk } from "../isolation/binds/contents.js";
/** The host's files, read as they are asked for. A folder is listed once, so that asking again gives the same answer. */
export declare function openDisk(): Disk;
