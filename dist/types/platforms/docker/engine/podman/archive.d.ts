import { type Readable } from "node:stream";
import type { CallOptions, Transport } from "../transport.js";
/** A tar of the path, as Docker gives it: whole, and each name starting with the last part of the path. */
export declare function getArchive(api: Transport, id: string, path: string, call?: CallOptions): Promise<Readable>;
