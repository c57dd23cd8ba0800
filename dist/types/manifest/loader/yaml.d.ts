import type { Findings } from "./findings.js";
import { type Budget, type Tree } from "./tree.js";
/** Reads YAML in which placeholders need no quotes. Undefined when its syntax is wrong. */
export declare function readYaml(text: string, findings: Findings, budget: Budget): Tree | undefined;
