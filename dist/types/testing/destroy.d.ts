import type { Session } from "../run/session.js";
interface Destroyer {
    destroy(): Promise<void>;
    /** Closes the session and leaves the stack. */
    letGo(): Promise<void>;
    /** Throws once either has been called. */
    requireOpen(): void;
}
/** Calls take turns, and only the first has the session. */
export declare function destroyer(session: Session): Destroyer;
export {};
