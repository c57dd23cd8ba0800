import { type Engine } from "./engine.js";
/** How a container reaches a listener on this host. The listener must be bound to more than loopback. */
export declare function hostAddress(engine: Engine, env: NodeJS.ProcessEnv): Promise<string>;
