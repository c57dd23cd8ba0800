import type { RunContext } from "../../context.js";
import type { ComposeModel } from "../../isolation/model.js";
import type { Watch } from "../../platforms/docker/containers/watch.js";
import type { ComposeCli } from "../../platforms/docker/engine/compose-cli.js";
import type { Container } from "../../platforms/docker/engine/container-types.js";
import { type Engine } from "../../platforms/docker/engine/engine.js";
export interface Creation {
    /** Resolves when Compose has created everything. */
    done: Promise<unknown>;
    /** A service's containers, as soon as they may be started. */
    containersOf(service: string): Promise<Container[]>;
}
/**
 * Runs `compose create` once `after` resolves. Its progress lines tell when a container is complete, with its networks
 * and files, so the first ones can start while the rest are being made. Without such lines, all are ready when it exits.
 */
export declare function createContainers(context: RunContext, watch: Watch, cli: ComposeCli, model: ComposeModel, after: Promise<unknown>): Creation;
/** Compose would begin on the networks only when it has started. It makes those with settings, and any that fail here. */
export declare function createPlainNetworks(context: RunContext, engine: Engine, model: ComposeModel): Promise<void>;
