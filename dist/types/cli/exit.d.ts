import type { RunResult } from "../result/schema.js";
export declare const EXIT: {
    readonly pass: 0;
    readonly fail: 1;
    readonly usage: 2;
    readonly error: 3;
    readonly interrupted: 130;
};
export declare const DECISION_EXIT: {
    readonly pass: 0;
    readonly block: 1;
    readonly error: 3;
};
export declare function exitCodeOf({ verdict, interrupted, runClass, shard, actions, phases }: RunResult): number;
