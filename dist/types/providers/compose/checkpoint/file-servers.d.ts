import { type Inside } from "../../../platforms/docker/containers/inside.js";
import type { DataAccess } from "../../../platforms/docker/data/archives.js";
import { type DataPlace } from "../../../platforms/docker/data/places.js";
import type { Container } from "../../../platforms/docker/engine/container-types.js";
import type { Engine } from "../../../platforms/docker/engine/engine.js";
/** A server that has all that it was told in its files. */
export interface FileServer {
    container: Container;
    places: DataPlace[];
}
/**
 * Whether all that the server has been told since `sinceMs`, by `performance.now()`, is in its places. That a server
 * writes to a volume does not show it: LocalStack does, and keeps its buckets in memory.
 */
export declare function keepsAllInFiles(engine: Engine, { container, places }: FileServer, inside: Inside, sinceMs: number): Promise<boolean>;
/** A digest of the names and contents of its files. */
export declare function digestOfFiles(data: DataAccess, { places }: FileServer): Promise<string>;
