import type { RunClass } from "../result/schema.js";
export interface Inputs {
    command: "gate" | "run" | "validate";
    manifest: string | undefined;
    profile: string | undefined;
    params: Record<string, string>;
    runClass: RunClass | undefined;
    shard: {
        index: number;
        total: number;
    } | undefined;
    corpus: string | undefined;
    results: string[];
    /** Empty for most jobs. */
    variant: string;
    comment: boolean;
    cache: boolean;
    fresh: boolean;
    retentionDays: number | undefined;
    token: string | undefined;
}
export declare function readInputs(): Inputs;
