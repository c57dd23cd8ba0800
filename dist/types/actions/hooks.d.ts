import type { Caller } from "./caller.js";
import type { Memory } from "./memory.js";
/** Runs `test.before` or `test.after`. The replies of named calls go into `shared`. */
export declare function runHooks(caller: Caller, when: "before" | "after", shared: Memory): Promise<void>;
