import type { RunContext } from "../../../context.js";
import type { ComposeModel } from "../../../isolation/model.js";
/**
 * The stack as a plain `docker compose up` in the user's checkout would start it, with every profile on: what the
 * live stack is a copy of. Undefined while there are no compose files that Compose can read.
 */
export declare function readOwnStack(context: RunContext): Promise<ComposeModel | undefined>;
/** Its name as the files give it now, for which they are read again. Undefined unless Compose can read all of them. */
export declare function readOwnProject(context: RunContext): Promise<string | undefined>;
