import type { RunContext } from "../../context.js";
import type { PrivateBind } from "../../isolation/rule.js";
import { type Overlay } from "./copies-note.js";
/**
 * Completes a copy that lacks its large `parts`, or throws and leaves it as it was.
 *
 * The copy becomes a folder in the upper layer of an overlay on the user's files, and the parts are moved into it there.
 * A container keeps that mounted. A link takes the copy's place, so the stack's binds are those of a plain copy.
 */
export declare function overlayParts(context: RunContext, bind: PrivateBind, parts: string[]): Promise<Overlay>;
/** The overlay is mounted, so the copy cannot be had back. */
export declare class IncompleteOverlayError extends Error {
}
