import type { Plan } from "../provider.js";
import type { Draft, Facts } from "./rules/rule.js";
/** Setup's isolation checks in their cluster meaning. Each fails on what its rules refused, and says what it looked at. */
export declare function separationOf(draft: Draft, facts: Facts): Plan["separation"];
