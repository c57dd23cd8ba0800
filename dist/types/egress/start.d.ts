import type { RunContext } from "../context.js";
import type { ComposeModel } from "../isolation/model.js";
import { type LeasedPublication } from "../isolation/publications.js";
import { SidecarWatch } from "./watch.js";
/** Starts the sidecar, and resolves once it listens, with the model that puts the services behind it. */
export declare function startSidecar(context: RunContext, model: ComposeModel, published: LeasedPublication[]): Promise<{
    watch: SidecarWatch;
    model: ComposeModel;
}>;
/** Puts a later model's services behind the sidecar that is there. */
export declare function behindRunningSidecar(context: RunContext, model: ComposeModel): Promise<ComposeModel>;
