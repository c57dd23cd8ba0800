import type { PlatformContext } from "../../../context.js";
import { type Written } from "../data/written.js";
import type { Container } from "../engine/container-types.js";
import { type Engine } from "../engine/engine.js";
/** A path of the layer. With `whole`, all that is below it too. */
export interface LayerPart {
    path: string;
    whole: boolean;
}
/** What the container has written over its image. `written` is what it says itself, if it can. */
export declare function layerParts(engine: Engine, container: Container, written?: Written[]): Promise<LayerPart[]>;
export declare function saveLayer(context: PlatformContext, container: Container, parts: LayerPart[]): Promise<void>;
/**
 * Puts a new container in a stopped one's place, with the saved layer: the engine cannot delete a container's files.
 * `replaced` has the new ids of containers whose namespaces it may have joined.
 */
export declare function recreate(context: PlatformContext, old: Container, replaced: Map<string, string>): Promise<string>;
/** The saved layer would lay old files over a new container's. */
export declare function forgetLayer(context: PlatformContext, container: Container): void;
