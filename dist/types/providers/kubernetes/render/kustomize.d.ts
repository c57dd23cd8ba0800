import { type RenderContext, type Rendered } from "./tools.js";
export declare const KUSTOMIZATION: RegExp;
export declare function renderKustomization(context: RenderContext, written: string): Promise<Rendered>;
/** A kustomization's file, and all that it names, through its bases too. */
export declare function inputsOf(top: string): string[];
