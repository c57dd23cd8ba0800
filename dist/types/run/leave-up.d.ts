import type { Session } from "./session.js";
/** In place of teardown: the stack outlives this process, until `down` or the end of its lease. */
export declare function leaveUp(session: Session): Promise<void>;
