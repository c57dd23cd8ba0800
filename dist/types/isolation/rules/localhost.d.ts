import type { Draft, Facts } from "../rule.js";
/** The run's commands and requests follow such links to the copy. A person's browser, beside a kept stack, does not. */
export declare function localhostSettings(draft: Draft, facts: Facts): void;
