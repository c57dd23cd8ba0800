import type { PlatformContext } from "../../context.js";
import { type ForeignResources } from "../../isolation/foreign.js";
import type { Facts } from "../../isolation/rule.js";
import type { ComposeOptions } from "./declaration.js";
import type { Resolved } from "./resolve.js";
/** Looks at what the rules need to know, and only at what this model gives them cause to. */
export declare function gatherFacts(context: PlatformContext, options: ComposeOptions, { model, ownProject, cli }: Resolved, others: ForeignResources): Promise<Omit<Facts, "ports">>;
