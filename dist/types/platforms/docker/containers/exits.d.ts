import type { Container } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";
/**
 * Resolves when all processes of these running containers have ended, if this machine shows that before `told` settles.
 * The engine tells of an exit, and gives its code, only once it has taken down the container's network: 0.1 s later.
 */
export declare function processesEnd(engine: Engine, containers: Container[], told: Promise<unknown>): Promise<void>;
