import type { RunContext } from "../../../context.js";
import { type Invocation } from "../../../platforms/docker/engine/compose-args.js";
import { type Additions } from "../resolve.js";
import type { Call } from "./shim.js";
/** What a script's command asks of the stack. */
export interface Request extends Required<Additions> {
    verb: string;
    /** The variables that the compose files see. */
    env: Record<string, string>;
}
/** Undefined when the command is about other files, or another project. */
export declare function requestOf(context: RunContext, call: Call, invocation: Invocation): Promise<Request | undefined>;
/** The launch's files, and those that a bare `docker compose` reads, in the checkout too where the run has a copy of it. */
export declare function stackFiles(context: RunContext): Set<string>;
