import type { RunContext, RunInfo } from "../../../context.js";
import { type DataPlace } from "../data/places.js";
import type { Container } from "../engine/container-types.js";
/** `launch.reset`, with its defaults. */
export declare function resetSettings({ loaded }: RunInfo): {
    restart: string[];
    keep: string[];
};
/** `own` are put back. `shared` hold data that is not the run's. */
export declare function placesOf(context: RunContext, containers: Container[]): Promise<Record<"own" | "shared" | "volatile", DataPlace[]>>;
/** Where the container has the place, or parts of it that are no other one of `all`. */
export declare function destinationsOf({ Mounts }: Container, place: DataPlace, all?: DataPlace[]): string[];
