import type { Action } from "../../manifest/schema/actions.js";
import type { ActionResult } from "../../result/schema.js";
import type { Session } from "../session.js";
import type { PhaseRun } from "./task.js";
export declare function runActions({ session, context, caller, result: phase }: PhaseRun): Promise<void>;
/** A run without a teardown phase reports this check with its tests. */
export declare function checkHostCommands({ context, phases }: Session): Promise<void>;
export declare function notReached(session: Session, actions: Action[], reason: string): ActionResult[];
