import type { RunResult } from "../result/schema.js";
/** A phase before the tests did not pass. The stack has been torn down. */
export declare class DeployError extends Error {
    readonly result: RunResult;
    readonly name = "DeployError";
    constructor(message: string, result: RunResult);
}
/** We looked, and the service is absent, has another status, or belongs to another run. */
export declare class LiveAssertionError extends Error {
    readonly name = "LiveAssertionError";
}
/** We could not look. That is neither a pass nor an absence. */
export declare class UnobservedAssertionError extends Error {
    readonly name = "UnobservedAssertionError";
}
/** Something remains, could not be looked at, or failed a teardown step or check. */
export declare class TeardownIncompleteError extends Error {
    /** Absent when a repeated `destroy()` only removed, and ran no checks. */
    readonly result?: RunResult | undefined;
    readonly name = "TeardownIncompleteError";
    constructor(message: string, 
    /** Absent when a repeated `destroy()` only removed, and ran no checks. */
    result?: RunResult | undefined);
}
