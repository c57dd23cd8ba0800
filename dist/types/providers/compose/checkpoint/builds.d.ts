import { type PlannedLaunch } from "./key.js";
import type { SavePoint } from "./save-point.js";
/** `plan` builds nothing. By these digests of what the builds read, it tells whether they would give the same images. */
export declare function buildDigests({ context, inputs, isolated, store, globs }: PlannedLaunch, savePoint: SavePoint): Promise<Record<string, string>>;
