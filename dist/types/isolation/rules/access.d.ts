import type { Draft } from "../rule.js";
export declare function hostAccess(draft: Draft, facts: {
    build: boolean;
}): void;
