import type { Diagnosis } from "../platforms/platform.js";
export type { Diagnosis };
export declare function skipped(check: string, detail: string): Diagnosis;
