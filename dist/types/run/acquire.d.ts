import type { Unclaimed } from "./claim.js";
import type { Session } from "./session.js";
/** Setup to connection. True when the stack is ready for tests. */
export declare function acquire(session: Session, unclaimed: Unclaimed | undefined): Promise<boolean>;
