import type { Draft, Facts } from "../rule.js";
/** The engine's default bridge is everyone's. */
export declare function defaultBridge(draft: Draft): void;
export declare function networks(draft: Draft, { others }: Facts): void;
