import type { Container } from "../engine/container-types.js";
import { type Engine } from "../engine/engine.js";
/** Stops each service after those that depend on it, as Compose does, so that it can still flush to them. */
export declare function stopInOrder(engine: Engine, containers: Container[], graceSeconds: number, { beforeStop, signal }?: {
    beforeStop?: (container: Container) => Promise<void>;
    signal?: AbortSignal;
}): Promise<void>;
export declare function dependenciesOf(container: Container): string[];
/** Compose's label reads `db:service_healthy:false,cache:service_started:false`. */
export declare function needsOf({ Config }: Container): {
    service: string;
    condition: string;
    restart: boolean;
}[];
