import type { Action } from "../../manifest/schema/actions.js";
/**
 * With `junit` as its only reporter, Vitest exits with 1 for an unhandled error and reports it nowhere, so a known
 * failure would hide it. A second reporter prints it.
 */
export declare function withErrorsPrinted(action: Action): Action;
