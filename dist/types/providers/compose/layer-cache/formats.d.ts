import type { PlatformContext } from "../../../context.js";
import { type ComposeBuild } from "../../../isolation/model.js";
import type { ComposeCli } from "../../../platforms/docker/engine/compose-cli.js";
/** What a format may ask for, to fill an entry. */
export interface Export {
    stages: string[];
    /** Builds the public part, with these lines added, once for each of the settings. Resolves to the images' names. */
    build(settings: ComposeBuild[], lines?: string[]): Promise<string[]>;
    /** The layers of the entry that was restored. */
    known: string[];
}
/** One way to carry a builder's cache in a folder. */
export interface Format {
    name: string;
    /** Resolves to what `cache_from` needs. What it puts on the engine gets names that start with `tag`. */
    open(context: PlatformContext, folder: string, tag: string): Promise<string[]>;
    layersIn(folder: string): string[];
    /** False when there is no layer that is not known. */
    fill(context: PlatformContext, folder: string, job: Export): Promise<boolean>;
}
export declare function formatFor(context: PlatformContext, { setting }: ComposeCli): Promise<Format>;
