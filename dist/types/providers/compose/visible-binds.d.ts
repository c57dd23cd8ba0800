import type { RunContext } from "../../context.js";
import type { Draft, Facts } from "../../isolation/rule.js";
/** In place of a path that it does not have, an engine makes an empty folder, mounts that, and keeps it. */
export declare function assertEngineSees(context: RunContext, draft: Draft, facts: Omit<Facts, "ports">): Promise<void>;
