import { type Engine } from "./engine.js";
import type { CallOptions } from "./transport.js";
/** Another machine has none of our folders, so it is not asked. */
export declare function withView<T>(env: NodeJS.ProcessEnv, signal: AbortSignal | undefined, use: (sees: (folder: string) => Promise<boolean>) => Promise<T>): Promise<T | undefined>;
/**
 * Whether the engine has this path too. It checks a bind's source before it looks for the image, so asking for a
 * container of an image that does not exist tells, and makes nothing.
 */
export declare function engineSees(engine: Engine, path: string, options?: CallOptions): Promise<boolean>;
