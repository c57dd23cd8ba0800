import type { RunContext } from "../../../context.js";
import type { Guard, GuardOptions } from "../../../platforms/guard.js";
/**
 * Puts a `docker` first on PATH that asks this process what a Compose command is to act on. A DOCKER_CONFIG of our
 * own would catch more, but `docker login` could then not rename its new file into the user's folder.
 */
export declare function openComposeGuard(context: RunContext, options: GuardOptions): Guard;
