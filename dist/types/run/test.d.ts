import type { Action } from "../manifest/schema/actions.js";
import type { ActionResult } from "../result/schema.js";
import type { Session } from "./session.js";
/** The test phase. Resolves to the results of the actions, in the manifest's order. */
export declare function test(session: Session, actions: Action[]): Promise<ActionResult[]>;
export declare function notReached({ options }: Session, actions: Action[], reason: string): ActionResult[];
