import type { Container } from "../engine/container-types.js";
/** A comma-separated list of `Trait`. */
export declare const TRAITS_LABEL = "dev.testenv.traits";
/** A JSON list of the paths to which Compose copied configs and secrets. */
export declare const FILES_LABEL = "dev.testenv.files";
/**
 * - `completes`: another service waits for it to exit.
 * - `daemon`, `job`: its `restart` says that it runs for ever, or once.
 * - `optional`: all that depend on it say `required: false`.
 */
export type Trait = "completes" | "daemon" | "job" | "optional";
export declare function hasTrait({ Config }: Container, trait: Trait): boolean;
