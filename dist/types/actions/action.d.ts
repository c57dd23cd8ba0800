import type { Action } from "../manifest/schema/actions.js";
import type { ForegroundCommand } from "./call.js";
import type { Caller } from "./caller.js";
import type { EvidenceStore } from "./evidence/store.js";
import { type Verdict } from "./outcome.js";
import { StepValues } from "./values.js";
/** Runs one action and keeps its evidence and files. `shared` is what `test.before` left. */
export declare function runAction(caller: Caller, action: Action, shared: StepValues, store: EvidenceStore, command?: ForegroundCommand): Promise<Verdict>;
