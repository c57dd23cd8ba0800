import type { PlatformContext } from "../../../context.js";
import type { DataPlace } from "./places.js";
/**
 * Lends `use` a way to write a place's archive into the folder with the `tar` of the place's image. That is several times
 * faster than the engine, which repays a container's start for a database. The containers are made while `use` begins.
 * `save` resolves to false for any other place, where `tar` is missing or fails, and where the engine cannot see the folder.
 */
export declare function withImageTar<T>(context: PlatformContext, places: DataPlace[], folder: string, use: (save: (place: DataPlace) => Promise<boolean>) => Promise<T>): Promise<T>;
