import type { Change, Refusal } from "../isolation/outcome.js";
import type { LoadedManifest } from "../manifest/loaded.js";
/** A plan in plain words: each service's changes, then each refusal in its place. */
export declare function planReport({ project, changes, refusals, hostCommands, }: {
    project: string;
    changes: Change[];
    refusals: Refusal[];
    hostCommands: string[];
}, { locate, text }: LoadedManifest, { color }: {
    color: boolean;
}): string;
