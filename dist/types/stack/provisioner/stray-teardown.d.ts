import type { Others } from "../../isolation/others.js";
import type { RunContext } from "../context.js";
/**
 * For a launch that made nothing on the engine. A silent `up` on the live project looks just like that, as does
 * a failed build, and a teardown script that calls Docker would then have only live things to remove.
 */
export declare function mayRemoveLive(context: RunContext, before: Others): boolean;
/** Whether a teardown command runs a file or a task that calls Docker, in ways that cannot be judged beforehand. */
export declare function teardownScriptCallsDocker(context: RunContext): boolean;
