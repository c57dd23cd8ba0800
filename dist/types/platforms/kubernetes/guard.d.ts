import type { RunContext } from "../../context.js";
import { type Guard, type GuardOptions } from "../guard.js";
/**
 * Gives commands the run's identity, so that the API server denies them all that is outside the run's namespace.
 * Their calls pass through this process, which only listens for denials, and holds none of the user's credentials.
 */
export declare function openClusterGuard(context: RunContext, { socketName, claim }: GuardOptions): Guard;
