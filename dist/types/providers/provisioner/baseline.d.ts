import type { RunContext } from "../../context.js";
import type { ForeignResources } from "../../isolation/foreign.js";
/** All that a provisioner must keep off. What the run's earlier commands made carries its label, and is its own. */
export declare function readBaseline(context: RunContext): Promise<ForeignResources>;
