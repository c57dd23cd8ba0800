import type { RunContext } from "../../context.js";
import type { ComposeModel } from "../../isolation/model.js";
import type { Change, Refusal } from "../../isolation/outcome.js";
import type { LeasedPublication } from "../../isolation/publications.js";
import type { Draft, Facts } from "../../isolation/rule.js";
import { type Resolved } from "./resolve.js";
/** What planning found out. The model can be isolated from it again, when more is known. */
export interface PlanInputs extends Resolved {
    facts: Omit<Facts, "ports">;
}
export interface Isolated {
    model: ComposeModel;
    changes: Change[];
    refusals: Refusal[];
    draft: Draft;
    ports: LeasedPublication[];
    /** An addressed port is known only once the images are here. */
    awaitsImages: boolean;
}
/** `pulled` is an earlier outcome whose images have been pulled and built since. */
export declare function isolate(context: RunContext, inputs: PlanInputs, pulled?: Isolated): Promise<Isolated>;
/** For a stack whose images may be here already. */
export declare function isolateFully(context: RunContext, inputs: PlanInputs): Promise<Isolated>;
/** What has appeared in a bind since it was copied is for the refresh to judge. */
export declare function newRefusals(context: RunContext, refusals: Refusal[], workdir: string): Refusal[];
