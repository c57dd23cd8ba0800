import type { ComposeModel } from "../../../isolation/model.js";
import type { RunContext } from "../../context.js";
import { GateWatch } from "./watch.js";
/** Starts the gate, and resolves once it listens, with the model that puts the services behind it. */
export declare function startGate(context: RunContext, model: ComposeModel): Promise<{
    watch: GateWatch;
    model: ComposeModel;
}>;
