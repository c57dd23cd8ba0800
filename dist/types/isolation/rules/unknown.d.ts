import type { Draft } from "../rule.js";
/** A later Compose may have a new way to reach the host or the live stack, so what no rule has weighed is refused. */
export declare function unknownAttributes(draft: Draft): void;
