import type { Engine } from "../docker/engine.js";
import { type Holdings, type RunRecord } from "./record.js";
/** `unknown`: its owner is on another machine or in another container, and its lease still runs. */
export type RunState = "alive" | "kept" | "unknown" | "dead" | "expired";
export interface Sweep {
    runs: {
        slot: string;
        state: RunState | "unmarked";
        things: string[];
        remaining?: string[];
    }[];
    spared: {
        slot: string;
        state: RunState | "unmarked";
    }[];
}
/** Lists, and with `remove` releases, what abandoned runs left. A slot that is named is spared only while its owner runs. */
export declare function sweep(engine: Engine | undefined, { slot, remove }: {
    slot?: string;
    remove: boolean;
}): Promise<Sweep>;
export declare function runState({ owner, kept, expiresAt }: Holdings): RunState;
export declare function isAbandoned(run: Holdings): boolean;
/** Every run with a marker on the engine, or a scratch folder of this user's. Where it has both, the record tells more. */
export declare function findRuns(engine: Engine | undefined): Promise<Holdings[]>;
export declare function localRecords(): RunRecord[];
