/** What a run, the gate and the reports write in the run's folder, so that evidence cannot go there. */
export declare const RESERVED_PATHS: RegExp;
