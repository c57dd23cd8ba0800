import type { Session } from "./session.js";
/** With `keep`, a stack on which something did not pass stays. */
export declare function tearDownOrKeep(session: Session): Promise<void>;
/** In place of teardown: the stack outlives this process, until `down` or the end of its lease. */
export declare function leaveUp(session: Session): Promise<void>;
/** For a second `up`. Only `--keep-for` makes a lease shorter. */
export declare function renewLease({ context, options: { keepMinutes } }: Session): Promise<void>;
