import type { ComposeModel } from "./model.js";
import { Draft, type Facts } from "./rule.js";
/** Isolates a model that Compose resolved under the run's project name. The model itself is left as it is. */
export declare function rewrite(model: ComposeModel, facts: Facts): Draft;
