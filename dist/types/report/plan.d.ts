import type { Change, Refusal } from "../isolation/outcome.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import type { Forecast } from "../result/forecast.js";
/** A plan in plain words: each service's changes, then each refusal in its place. */
export declare function planReport({ project, changes, refusals, hostCommands, checkpoint, }: {
    project: string;
    changes: Change[];
    refusals: Refusal[];
    hostCommands: string[];
    checkpoint?: Forecast;
}, { locate, sources }: LoadedManifest, { color }: {
    color: boolean;
}): string;
