import type { RunContext } from "../../context.js";
import type { ComposeModel } from "../../isolation/model.js";
import type { Draft } from "../../isolation/rule.js";
import type { Resolved } from "./resolve.js";
/** Compose does not know that one image starts from another, and would build both at once. */
export declare function buildBases(context: RunContext, { cli, model: original }: Resolved, draft: Draft): Promise<void>;
/** By service. With a single build, no image can start from another's. */
export declare function dockerfilesOf({ services }: ComposeModel): Map<string, string>;
