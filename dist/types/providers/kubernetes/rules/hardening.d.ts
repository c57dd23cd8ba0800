import type { Draft, Facts } from "./rule.js";
/** Tightens every container. A limit that the files already set lower stays. */
export declare function hardening(draft: Draft, facts: Facts): void;
