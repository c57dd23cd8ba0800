import type { Container } from "../engine/container-types.js";
import type { HealthCommand } from "./health-command.js";
import { type Inside } from "./inside.js";
import type { Watch } from "./watch.js";
/**
 * Resolves to true when the container's own health command passes and can be believed, usually long before the engine
 * first runs it, and to false when it never could be. Calling a container unhealthy is left to the engine.
 */
export declare function passesEarly(watch: Watch, known: Container, command: HealthCommand, signal: AbortSignal): Promise<boolean>;
/**
 * How long a check must keep passing to be believed; undefined when only the engine's word will do.
 * Database images first run a temporary server, under a shell script and out of the network's reach, which passes
 * the check and then goes away. The engine's long interval usually steps over it, and looking sooner must not.
 */
export declare function holdMs(inside: Inside | "blind", isServer?: boolean): number | undefined;
