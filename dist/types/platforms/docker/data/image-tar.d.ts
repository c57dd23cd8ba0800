import type { PlatformContext } from "../../../context.js";
import type { DataPlace } from "./places.js";
/** Whether a place with these files is saved sooner by `withImageTar` than by the engine. */
export declare function repaysImageTar(files: {
    bytes: number;
}[]): boolean;
/** Resolves to whether it has written the place's archive. */
export type ImageTar = (place: DataPlace) => Promise<boolean>;
/**
 * Lends `use` a way to write each place's archive into the folder, once, with the `tar` of the place's image. That is
 * several times faster than the engine. The containers start while `use` begins, and wait for their turn. It does not
 * work where the image lacks a tool, where `tar` fails, or where the engine cannot see the folder.
 */
export declare function withImageTar<T>(context: PlatformContext, places: DataPlace[], folder: string, use: (save: ImageTar) => Promise<T>): Promise<T>;
