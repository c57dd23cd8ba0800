import type { Draft, Facts } from "../rule.js";
/** A link or a redirect that is built from such a setting would lead a test to the live stack. */
export declare function localhostSettings(draft: Draft, facts: Facts): void;
