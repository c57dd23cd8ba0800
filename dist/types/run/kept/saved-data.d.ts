import type { ResetOptions, Restart, Stack } from "../../providers/provider.js";
import type { Session } from "../session.js";
/**
 * Resets a stack whose data may have been saved under older code. The services that have changed since then start
 * over on that data, so that they migrate it, and the outcome is saved in its place.
 */
export declare function resetToCurrent(session: Session, stack: Stack, reset: (options: ResetOptions) => Promise<Restart[]>, options: ResetOptions): Promise<Restart[]>;
