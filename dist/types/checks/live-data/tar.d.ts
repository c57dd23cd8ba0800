import type { Readable } from "node:stream";
import { type Entry } from "../tree.js";
/** What is in the archive of one file or folder, streamed. */
export declare function tarTree(body: Readable): AsyncGenerator<Entry>;
/** An entry's path below the one file or folder that the archive is of, which itself is "". */
export declare function innerPath(name: string): string;
