import type { RunContext } from "../../context.js";
import type { ProjectHooks } from "../../platforms/docker/containers/stack.js";
export declare function noteHostCommand({ place }: RunContext): void;
/** A `service:` command pays for a refresh only when a host command, such as a build, has run since the last one. */
export declare function refreshHooks(context: RunContext): ProjectHooks;
/** Carries the changes to the user's files into the copies, less what is data. What the stack itself wrote stays. */
export declare function refreshCopies(context: RunContext): Promise<void>;
