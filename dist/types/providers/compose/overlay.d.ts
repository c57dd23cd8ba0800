import type { RunContext } from "../../context.js";
import type { PrivateBind } from "../../isolation/rule.js";
import { type Overlay } from "./copies-note.js";
/**
 * Completes a copy that lacks its large `parts`, or throws and leaves it as it was. The work begins while it is being
 * made, and `copied` resolves when it is.
 *
 * The copy becomes a folder in the upper layer of an overlay on the user's files, and the parts are moved into it there.
 * A container keeps that mounted. A link takes the copy's place, so the stack's binds are those of a plain copy.
 * It can be mounted at once, and refreshed when `listed` has resolved.
 */
export declare function overlayParts(context: RunContext, bind: PrivateBind, parts: string[], copied: Promise<void>): Promise<{
    overlay: Overlay;
    listed: Promise<void>;
}>;
/** The overlay is mounted, so the copy cannot be had back. */
export declare class IncompleteOverlayError extends Error {
}
