import type { Draft, Facts } from "./rule.js";
/** Every claim gets a volume that is made for it. One that was there before holds someone's data, and stays `Released`. */
export declare function claims(draft: Draft, facts: Facts): void;
