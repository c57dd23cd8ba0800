import type { Container } from "../engine/container-types.js";
import type { Watch } from "./watch.js";
export declare function hasHealthCheck({ Config }: Container): boolean;
/** The time after which the engine would call a container that never passes unhealthy. */
export declare function healthAllowanceMs({ Config }: Container): number;
/** Resolves to `exited` for a container that ended well before its check passed. */
export declare function turnsHealthy(watch: Watch, known: Container, { early }: {
    early: boolean;
}): Promise<"healthy" | "exited">;
export declare function completes(watch: Watch, known: Container): Promise<void>;
/** True after exit 0. Any other end throws. */
export declare function endedWell(watch: Watch, container: Container): boolean;
