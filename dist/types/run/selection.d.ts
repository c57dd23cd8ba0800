import type { Part } from "../actions/part.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import type { Action } from "../manifest/schema/actions.js";
import type { RunResult } from "../result/schema.js";
import type { AttemptOptions } from "./options.js";
/** The actions to run, in the manifest's order. A shard may be empty. */
export declare function selectActions(loaded: LoadedManifest, options: AttemptOptions): Action[];
/** How much of each action these options ask for. */
export declare function partsOf({ only, cases, shard, times }: AttemptOptions): (action: Action) => Part;
export declare function needsStack(actions: Action[]): boolean;
export declare function describeSelection({ only, tags, noStack, command }: AttemptOptions): RunResult["selection"];
