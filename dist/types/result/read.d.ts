import type { Problem } from "../manifest/loaded.js";
import { type RunResult } from "./schema.js";
export declare const MAX_RESULT_BYTES: number;
export type ResultValidation = {
    ok: true;
    valid: true;
    data: RunResult;
    errors: Problem[];
} | {
    ok: false;
    valid: false;
    data?: undefined;
    errors: Problem[];
};
export declare function validateRunResult(raw: unknown): ResultValidation;
/** Reads a stored RunResult. Throws a `UsageError` that names the file and what is wrong with it. */
export declare function readRunResult(file: string): RunResult;
/** The same for text from elsewhere. `name` stands for it in errors. */
export declare function parseRunResult(text: string, name: string): RunResult;
