import type { RunContext } from "../stack/context.js";
import type { Session } from "./session.js";
/** Tells one writing of `connection.emit` from the next, so that a file from an earlier run is not taken for ours. */
export declare function stampOf(context: RunContext): string | undefined;
/** Writes the connection manifest, unless the launch or a step did. Release puts back what was there. */
export declare function emitConnection({ context, caller, seen }: Session, stampBefore: string | undefined): Promise<void>;
