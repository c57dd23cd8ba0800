import type { Restart } from "../providers/provider.js";
import type { Session } from "./session.js";
/** Puts the stack's data back and waits until it answers. Never throws a `Failure`: no test has looked at anything. */
export declare function resetStack(session: Session): Promise<{
    restarted: Restart[];
    durationMs: number;
}>;
export declare function describeRestarts(restarts: Restart[]): string;
