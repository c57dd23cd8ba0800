import type { RunContext } from "../../context.js";
import { type ComposeModel } from "../../isolation/model.js";
import type { PlanInputs } from "./isolate.js";
/** Puts on record what the copy calls the things that scripts know by the compose files' names. */
export declare function noteRenamed({ ledger }: RunContext, { model, ownProject }: PlanInputs, copy: ComposeModel): void;
