import type { Draft, Facts } from "../rule.js";
export declare function binds(draft: Draft, facts: Facts): void;
