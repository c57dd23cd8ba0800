import type { Container } from "../engine/container-types.js";

/*
 * The compose model holds secrets and is not kept. What a later process needs from it is on each container, as labels.
 */

/** A comma-separated list of `Trait`. */
export const TRAITS_LABEL = "dev.testenv.traits";
/** A JSON list of the paths to which Compose copied configs and secrets. */
export const FILES_LABEL = "dev.testenv.files";

/**
 * - `completes`: another service waits for it to exit.
 * - `daemon`, `job`: its `restart` says that it runs for ever, or once.
 * - `optional`: all that depend on it say `required: false`.
 */
export type Trait = "completes" | "daemon" | "job" | "optional";

export function hasTrait({ Config }: Container, trait: Trait): boolean {
  return Config.Labels[TRAITS_LABEL]?.split(",").includes(trait) ?? false;
}
