import type { Draft, Facts } from "./rule.js";
/** A key of `build` with no tag stands for the image under every tag. */
export declare function builtImages(draft: Draft, facts: Facts): void;
export declare function repositoryOf(image: string): string;
