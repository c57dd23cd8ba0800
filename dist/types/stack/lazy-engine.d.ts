import type { Engine } from "../docker/engine.js";
export interface LazyEngine {
    /** Rejects with `EngineUnreachableError` when no engine answers. */
    get(): Promise<Engine>;
    close(): Promise<void>;
}
/** One client, loaded and connected when it is first asked for. */
export declare function lazyEngine(env: NodeJS.ProcessEnv): LazyEngine;
