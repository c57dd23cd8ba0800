import type { RunContext } from "../../context.js";
import type { ComposeModel } from "../../isolation/model.js";
import type { Plan, Sources } from "../provider.js";
import { type Isolated, type PlanInputs } from "./isolate.js";
import { type Additions } from "./resolve.js";
export declare function planCompose(context: RunContext): Promise<Plan>;
export declare function plannedSources(context: RunContext, { model }: PlanInputs, { draft }: Isolated): Promise<Sources>;
/** The subnets of the run's networks, and of `earlier`, are kept. */
export declare function gatherGroundwork(context: RunContext, added?: Additions, earlier?: ComposeModel): Promise<PlanInputs>;
