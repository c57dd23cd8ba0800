import type { Draft, Facts } from "../rule.js";
export declare function proxyLabels(draft: Draft, { others }: Facts): void;
export declare function ownership(draft: Draft, facts: Facts): void;
