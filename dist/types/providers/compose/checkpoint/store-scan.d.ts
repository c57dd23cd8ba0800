import type { Watch } from "../../../platforms/docker/containers/watch.js";
import type { DataAccess } from "../../../platforms/docker/data/archives.js";
import type { Container } from "../../../platforms/docker/engine/container-types.js";
import { type FileServer } from "./file-servers.js";
import type { Reached } from "./one-shot-tracker.js";
import type { SavePoint } from "./save-point.js";
import type { SavedPlaces } from "./saved-places.js";
import type { Description } from "./store.js";
/** The stack as it stands when its one-shots have ended. */
export interface StackState extends Reached {
    savePoint: SavePoint;
    watch: Watch;
    places: SavedPlaces;
    data: DataAccess;
}
/** Where the one-shots' work is. */
export interface StoreScan {
    /** Servers that write all that they hold to their places when they stop. */
    databases: Container[];
    /** Those of them that have nothing to write, each with a digest of its files. */
    fileServers: (FileServer & {
        digest: string;
    })[];
    /** Redis servers that have just done so unstopped. `dump` is a file that lies in no place. */
    flushed: {
        container: Container;
        dump?: string;
    }[];
    earlier: Description["earlier"];
    /** By service, why it must run after the checkpoint. With any, this launch cannot be saved. */
    exclusions: Record<string, string>;
}
/** Stops nothing and loses nothing, so the launch can go on whatever it finds. */
export declare function scanStores(state: StackState): Promise<StoreScan>;
