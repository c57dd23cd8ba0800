import type { RunContext } from "../../../context.js";
import type { Guard, GuardOptions } from "../../guard.js";
/** A socket that passes commands' calls on to the engine, less those that would touch what is not the run's. */
export declare function openEngineGuard(context: RunContext, { socketName, syncPorts }: GuardOptions): Guard;
