import { type RenderContext, type Rendered } from "./tools.js";
export declare function renderManifests(context: RenderContext, written: string[]): Promise<Rendered>;
/** Its files whose names match, at any depth, in the order of their names. */
export declare function filesIn(folder: string, matching: RegExp): string[];
