import type { Findings } from "./findings.js";
import { type Budget, type Tree } from "./tree.js";
/** Resolves aliases and merge keys, in time that grows with the result and within its limits. */
export declare function expand(root: unknown, findings: Findings, budget: Budget, restore: (text: string) => string): Tree;
