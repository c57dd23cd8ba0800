import type { Draft, Facts } from "../rule.js";
export declare function ports(draft: Draft, facts: Facts): void;
