import type { Change, Refusal } from "../isolation/rule.js";
import type { LoadedManifest } from "../manifest/problem.js";
/** A plan in plain words: each service's changes, then each refusal in its place. */
export declare function planReport({ project, changes, refusals }: {
    project: string;
    changes: Change[];
    refusals: Refusal[];
}, { locate, text }: LoadedManifest, { color }: {
    color: boolean;
}): string;
