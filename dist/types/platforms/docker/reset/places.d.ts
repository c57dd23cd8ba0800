import type { RunContext, RunInfo } from "../../../context.js";
import { type DataPlaces } from "../data/places.js";
import type { Container } from "../engine/container-types.js";
/** `launch.reset`, with its defaults. */
export declare function resetSettings({ loaded }: RunInfo): {
    restart: string[];
    keep: string[];
};
/** `own` are put back. `shared` hold data that is not the run's. */
export declare function placesToReset(context: RunContext, containers: Container[]): Promise<DataPlaces>;
