import type { Readable } from "node:stream";
import { type Entry } from "../tree.js";
/** What is in the archive of one file or folder, streamed. */
export declare function tarTree(body: Readable): AsyncGenerator<Entry>;
