import type { Draft, Facts } from "../rule.js";
/** A fixed subnet moves even when it is free now: the live stack may be down, and want it back. */
export declare function subnets(draft: Draft, facts: Facts): void;
