import type { LoadedManifest } from "../manifest/loaded.js";
import type { Action } from "../manifest/schema/actions.js";
import { type FinishedRun } from "./finish.js";
import type { AttemptOptions } from "./options.js";
/** How many stacks a run needs whose actions reset. */
export declare function stackCount({ manifest }: LoadedManifest, options: AttemptOptions, selected: Action[]): number;
/** One run on several stacks. Each has a session and a slot of its own, and the first tells for all. */
export declare function runOnStacks(loaded: LoadedManifest, options: AttemptOptions, selected: Action[], count: number): Promise<FinishedRun>;
