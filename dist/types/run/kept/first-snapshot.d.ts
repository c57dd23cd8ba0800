import type { Session } from "../session.js";
/** For a stack that is about to be kept. */
export declare function takeSnapshot(session: Session): Promise<void>;
