import type { RunContext } from "../context.js";
import type { Action } from "../manifest/schema/actions.js";
import type { Outcome } from "./outcome.js";
/** What a test means: what it does and expects. Not its name, place, tags, time allowance or what it keeps. */
export declare function definitionOf({ invoke, expect, connection, junit }: Action): string;
/** How a test failed: equal across runs for one failure, and different for another. */
export declare function signatureOf(context: RunContext, step: string | undefined, outcome: Outcome): string;
export declare function fingerprint(value: unknown): string;
