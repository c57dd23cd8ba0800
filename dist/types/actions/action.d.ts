import type { Action } from "../manifest/schema/actions.js";
import type { ActionResult } from "../result/schema.js";
import type { Caller } from "./caller.js";
import type { Keeper } from "./keeper.js";
import { Memory } from "./memory.js";
/** The part of an action's result that depends on how it went. */
export type Verdict = Omit<ActionResult, "name" | "durationMs">;
/** Runs one action and keeps its evidence and files. `shared` is what `test.before` left. */
export declare function runAction(caller: Caller, action: Action, shared: Memory, keeper: Keeper): Promise<Verdict>;
