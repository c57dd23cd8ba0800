import type { Others } from "../../isolation/others.js";
import type { Facts } from "../../isolation/rule.js";
import type { ComposeOptions } from "../../manifest/schema/launch.js";
import type { RunContext } from "../context.js";
import type { Resolved } from "./resolve.js";
/** Looks at what the rules need to know, and only at what this model gives them cause to. */
export declare function gatherFacts(context: RunContext, options: ComposeOptions, { model, ownProject }: Resolved, others: Others): Promise<Omit<Facts, "ports">>;
