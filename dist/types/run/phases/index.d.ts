import type { Action } from "../../manifest/schema/actions.js";
import type { ActionResult } from "../../result/schema.js";
import type { Session } from "../session.js";
/** Setup to connection. True when the stack is ready for tests. Nothing changes the tree until `looked` resolves. */
export declare function acquire(session: Session, looked: Promise<unknown>): Promise<boolean>;
/** For a kept stack of which services were restarted. */
export declare function readyAgain(session: Session): Promise<boolean>;
/** Resolves to the results of the actions, in the manifest's order. */
export declare function test(session: Session, actions: Action[]): Promise<ActionResult[]>;
export declare function teardown(session: Session): Promise<void>;
