import type { Entry } from "../../../checks/tree.js";
import type { Engine } from "../engine/engine.js";
/** What is at a path of a container, streamed. */
export declare function archiveTree(engine: Engine, id: string, path: string, signal: AbortSignal): AsyncGenerator<Entry>;
