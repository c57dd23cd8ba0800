import type { RunResult } from "../result/schema.js";
/** A stretch of a run's time. */
export interface Span {
    kind: "phase" | "step" | "service" | "action" | "base";
    label: string;
    /** From the start of the run. */
    startMs: number;
    endMs: number;
    /** A status, or `open` when the end never came. */
    outcome: string;
}
/** One pass through the phases: an attempt, a shard, or the base run. */
export interface Pass {
    title?: string;
    spans: Span[];
}
/** Where the time went, from the events. A result without them still has its phases' durations. */
export declare function passesOf(result: RunResult): Pass[];
