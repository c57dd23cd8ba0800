import type { PrivateBind } from "../../isolation/rule.js";
import type { RunContext } from "../context.js";
/** Call it as the copying starts. */
export declare function noteCopies({ place }: RunContext, root: string, binds: PrivateBind[]): Promise<void>;
/** Copies the tracked files that changed, and removes those that are gone. What the stack itself wrote stays. */
export declare function refreshCopies({ place }: RunContext): Promise<void>;
