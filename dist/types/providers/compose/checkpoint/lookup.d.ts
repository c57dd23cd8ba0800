import type { RunContext } from "../../../context.js";
import type { CheckpointUse } from "../../../result/schema.js";
import { type Inputs, type Key, type PlannedLaunch } from "./key.js";
import { type SavePoint } from "./save-point.js";
import { type Checkpoint } from "./store.js";
export declare const INPUTS_FILE = "inputs.json";
export type Miss = Key & {
    is: "miss";
    savePoint: SavePoint;
    reason: string;
};
export type Hit = Key & {
    is: "hit";
    savePoint: SavePoint;
    checkpoint: Checkpoint;
};
/** The launch can neither use a checkpoint nor save one. */
export type Unusable = {
    is: "unusable";
    savePoint: SavePoint;
    reason: string;
};
export declare function lookUp(planned: PlannedLaunch): Promise<Hit | Miss | Unusable>;
export declare function inStore(planned: PlannedLaunch, savePoint: SavePoint, key: Key): Hit | Miss;
export declare function savePointFor(planned: PlannedLaunch): SavePoint;
export declare function isTooOld({ loaded }: RunContext, { savedAt }: Checkpoint): boolean;
/** The repo's checkpoints, each with what it was made of. */
export declare function candidates({ context, store }: PlannedLaunch): Generator<Checkpoint & {
    inputs: Inputs;
}>;
/** By the checkpoint that comes nearest. */
export declare function whyNone(planned: PlannedLaunch, now: Inputs, asBefore?: (before: Checkpoint & {
    inputs: Inputs;
}) => Inputs): string;
/** Puts it on record for the RunResult, and for later commands on a kept stack. */
export declare function report({ ledger, journal, redactor }: RunContext, { savePoint, key }: {
    savePoint?: SavePoint;
    key?: string;
}, use: Pick<CheckpointUse, "status" | "reason" | "savedAt">, note?: string): void;
