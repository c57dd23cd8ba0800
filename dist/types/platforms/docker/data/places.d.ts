import type { PlatformContext } from "../../../context.js";
import type { Container } from "../engine/container-types.js";
/** A volume, or a bound file or folder, that a service may write to. Plain data. */
export interface DataPlace {
    /** Such as `db:/var/lib/postgresql`, by its first writer. The same in every run of the stack. */
    name: string;
    type: "volume" | "bind";
    /** The volume's name, or the path on the host. */
    source: string;
    /** The services that mount it, or a part of it. */
    services: string[];
    /** Those of them that may write. */
    writers: string[];
    /** That of a container which mounts it. */
    image?: string;
}
export interface DataPlaces {
    /** The run's alone. */
    own: DataPlace[];
    /** Not the run's, and so never to be saved or put back. */
    shared: DataPlace[];
    /** Volumes in memory, which are empty once their last container stops. */
    volatile: DataPlace[];
}
/** Where these containers, started or not, keep data outside their own layer. */
export declare function dataPlaces(context: PlatformContext, containers: Container[]): Promise<DataPlaces>;
export declare function holdsUsersFiles(context: PlatformContext, { type, source }: DataPlace): boolean;
/** Where the container has the place, or parts of it that are no other one of `all`. */
export declare function destinationsOf({ Mounts }: Container, place: DataPlace, all?: DataPlace[]): string[];
