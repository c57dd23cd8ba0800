import type { ContainerSummary } from "../../docker/container-types.js";
import type { Others } from "../../isolation/others.js";
import type { Place, RunRecord } from "../record.js";
import { type Inventory } from "../survey/others.js";
export interface Clues {
    place: Place;
    before: Others;
    /** The projects that the plain commands start. */
    planned: string[];
    reported: string | undefined;
}
export interface Attribution {
    /** Provably the run's: new, and named after the slot or started by a plain command. */
    made: Omit<RunRecord["made"], "images">;
    /** New projects that carry the slot. */
    ownProjects: string[];
    /** Where the stack is, whether or not it is provably the run's. */
    project: string | undefined;
    containers: ContainerSummary[];
    /** Projects that were there before, and gained a container that was started from the run's folders. */
    entered: string[];
}
/** Tells the launch's work from what bystanders did meanwhile. */
export declare function attribute(after: Inventory, { place, before, planned, reported }: Clues): Attribution;
/** Whether Compose started a container from one of the run's folders. */
export declare function startedHere(labels: Record<string, string> | null, { src, workdir }: Place): boolean;
