import type { RunInfo } from "../context.js";
/** Has a run's processes take turns at one kind of work. The link names its holder, and is made in one step. */
export declare function lock({ place, signal }: RunInfo, work: "reset" | "update"): Promise<() => void>;
