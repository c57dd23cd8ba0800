import { Readable } from "node:stream";
import type { Entry } from "../../../checks/tree.js";
import type { PlatformContext } from "../../../context.js";
import type { MountRequest } from "../engine/container-types.js";
import { type Engine } from "../engine/engine.js";
import type { DataPlace } from "./places.js";
type Place = Pick<DataPlace, "name" | "type" | "source" | "image">;
/** The name of the one entry at the top of a place's archive. */
export declare function rootOf({ name }: Pick<DataPlace, "name">): string;
export declare function archivePath(folder: string, place: Pick<DataPlace, "name">): string;
export declare function mountRequest(place: Place): MountRequest;
/**
 * Lends access to the places with the engine's own rights, so it needs nothing of any image, and keeps owners, modes
 * and links. Getting it and giving it up take a moment: stop and start services inside `use`.
 */
export declare function withData<T>(context: PlatformContext, places: Place[], use: (data: DataAccess) => Promise<T>): Promise<T>;
/** `withData`, through several helpers: each serves one call at a time, on one core. */
export declare function withDataAtOnce(context: PlatformContext, places: Place[], use: (accessTo: (place: Place) => DataAccess) => Promise<void>): Promise<void>;
/** Whatever writes to a place must be stopped, or for `save` at least paused. */
export declare class DataAccess {
    private readonly engine;
    private readonly helper;
    private readonly signal;
    constructor(engine: Engine, helper: string, signal: AbortSignal);
    /** Writes an archive of each place into the folder. */
    save(places: Place[], folder: string): Promise<void>;
    /** `part` is a path from the place's top, such as `/uploads`. */
    savePart(place: Place, part: string, file: string): Promise<void>;
    restorePart(place: Place, part: string, file: string): Promise<void>;
    /** Puts an empty file in the part's stead. To unpack a file over a folder, the engine deletes all that is in it. */
    blank(place: Place, part: string): Promise<void>;
    /** Makes each place what its archive in the folder holds, and nothing else. */
    restore(places: Place[], folder: string): Promise<void>;
    /** Adds what an archive of the place holds. */
    unpack(place: Place, archive: Readable): Promise<void>;
    /** The engine deletes all that is in the folder. Then it fails, since this one is mounted. */
    empty(place: Place): Promise<void>;
    entries(place: Place): AsyncIterable<Entry>;
    isEmpty(place: Place): Promise<boolean>;
}
export declare function isWhole(path: string): Promise<boolean>;
export {};
