import type { RunContext } from "../../context.js";
import type { ComposeModel } from "../../isolation/model.js";
import type { Plan } from "../provider.js";
import { type PlanInputs } from "./isolate.js";
import { type Additions } from "./resolve.js";
export declare function planCompose(context: RunContext): Promise<Plan>;
/** The subnets of the run's networks, and of `earlier`, are kept. */
export declare function gatherGroundwork(context: RunContext, added?: Additions, earlier?: ComposeModel): Promise<PlanInputs>;
