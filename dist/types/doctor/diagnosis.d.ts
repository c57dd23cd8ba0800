import type { Status } from "../result/schema.js";
export interface Diagnosis {
    check: string;
    /** `fail` would stop a run; `warn` would not. */
    status: Status | "warn";
    detail: string;
    fix?: string;
}
export declare function skipped(check: string, detail: string): Diagnosis;
