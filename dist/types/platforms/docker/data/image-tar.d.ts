import type { PlatformContext } from "../../../context.js";
import { type DataAccess } from "./archives.js";
import type { DataPlace } from "./places.js";
/** Whether a place with these files is saved sooner by `withImageTar` than by the engine. */
export declare function repaysImageTar(files: {
    bytes: number;
}[]): boolean;
/** Saves places with the `tar` of their images, which is several times faster than the engine. */
export interface ImageTar {
    /** Starts a container for each, which waits for its turn. */
    prepare(places: DataPlace[]): void;
    /**
     * Writes the place's archive into the folder, once. `data` does that for a place that was not prepared, where the
     * image lacks a tool, where `tar` fails, or where the engine cannot see the folder.
     */
    save(place: DataPlace, data: Pick<DataAccess, "save">): Promise<void>;
}
export declare function withImageTar<T>(context: PlatformContext, folder: string, use: (tar: ImageTar) => Promise<T>): Promise<T>;
