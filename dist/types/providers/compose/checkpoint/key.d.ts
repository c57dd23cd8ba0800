import type { RunContext } from "../../../context.js";
import { type ComposeModel, type ComposeService } from "../../../isolation/model.js";
import type { Isolated, PlanInputs } from "../isolate.js";
import { type SavePoint } from "./save-point.js";
/** A launch, as far as checkpoints go. */
export interface PlannedLaunch {
    context: RunContext;
    inputs: PlanInputs;
    isolated: Isolated;
    store: string;
    /** The manifest's `key`. */
    globs: string[] | undefined;
}
/** A digest of each thing that went into a checkpoint, by what to call it. */
export type Inputs = Record<string, string>;
export interface Key {
    key: string;
    inputs: Inputs;
    hadSecrets: boolean;
}
/** Covers all that the services before the save could read. */
export declare function keyOf(planned: PlannedLaunch, savePoint: SavePoint): Promise<Key>;
export declare function imageInput(service: string): string;
export declare function changedInputs(before: Inputs, now: Inputs): string[];
export declare function describeChanges(changed: string[], before: Inputs, now: Inputs): string;
export declare function isBuilt({ services }: ComposeModel, { image }: ComposeService): boolean;
