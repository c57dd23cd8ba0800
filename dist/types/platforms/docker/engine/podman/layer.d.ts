import type { CallOptions, Transport } from "../transport.js";
/** What a container has written over its image, by path: the date, or null where that was not asked for. */
export type Layer = Record<string, string | null>;
/** Dates the files nearest the root or, given an earlier reading, those that it dated and all that is new. */
export declare function readLayer(api: Transport, id: string, earlier?: Layer, call?: CallOptions): Promise<Layer>;
/** The paths that have come out of an archive between two readings. */
export declare function unpackedSince(earlier: Layer, now: Layer): string[];
