import type { NetworkEndpoint } from "./container-types.js";
import { type Engine } from "./engine.js";
/** Docker Desktop and its like run the engine in a virtual machine, and forward ports from the real one. */
export declare function isDesktop(engine: Engine): Promise<boolean>;
/** This process's place on a network, when it runs in a container of the very engine that it talks to. */
export declare function ownEndpoint(engine: Engine): Promise<NetworkEndpoint | undefined>;
