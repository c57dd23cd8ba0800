import type { Engine } from "../../docker/engine.js";
import type { Entry } from "../tree.js";
/** The engine's tar stopped in the middle of a file, as it does, with no other sign, when that file shrinks or goes. */
export declare class CutShortError extends Error {
}
/** What is at a path of a container, streamed. */
export declare function archiveTree(engine: Engine, id: string, path: string, signal: AbortSignal): AsyncGenerator<Entry>;
