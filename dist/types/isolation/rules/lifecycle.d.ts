import type { Draft } from "../rule.js";
/** Compose has chosen the services already: what spoke of the others must not count a second time. */
export declare function selection(draft: Draft): void;
/** `on-failure` still outlasts a crash at start-up, but does not come back with the engine after a reboot. */
export declare function restarts(draft: Draft): void;
export declare function logging(draft: Draft): void;
