import type { HostContext } from "../../context.js";
import { type Copies } from "./copies-note.js";
/**
 * Below a mounted overlay, the kernel goes on showing a file or folder that it has seen, even one that was removed or
 * replaced since. And it shows a new one, which may be data. So each of those is taken out of the stand-in here.
 * Returns the changed paths and all that is in the new folders, for the refresh to carry in as it does to any copy.
 */
export declare function withOverlaysMended(copies: Copies, changed: string[], isPassedOver: (path: string) => boolean): string[];
/** The paths in the parts that have changed since then. Undefined when some cannot be read. */
export declare function changedBelow(context: HostContext, parts: string[], sinceMs: number): Promise<string[] | undefined>;
/** Whether a path is in a part in which nothing has changed since the last refresh. */
export declare function untouchedTest(context: HostContext, copies: Copies): Promise<(path: string) => boolean>;
