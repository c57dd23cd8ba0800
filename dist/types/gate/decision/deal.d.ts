import type { RunResult } from "../../result/schema.js";
/** What an earlier run's actions took, in milliseconds: for one that was split, in each shard. */
export type Times = ReadonlyMap<string, number | number[]>;
export declare function timesOf({ actions }: RunResult): Times;
/** Under which `Times` has what the cases of one file took. */
export declare function fileKey(action: string, file: string): string;
/**
 * One shard's actions, in the order given. The longest goes first, each to the shard with the least to do; with no
 * times, that deals them in turn. An action that is split is in every shard.
 */
export declare function deal<Action extends {
    name: string;
    split?: unknown;
}>(actions: Action[], { index, total }: {
    index: number;
    total: number;
}, times?: Times): Action[];
